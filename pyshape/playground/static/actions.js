// The buttons that search, and those for files and history.

import { ask, send } from "./api.js";
import { selectedCaption, verdictOf } from "./captions.js";
import { byId, html, report } from "./dom.js";
import { thumbnail } from "./drawing.js";
import { canRedo, canUndo, redo, setWorld, state, subscribe, undo } from "./state.js";

let seed = 0;

// The page stays live while the work runs; only its own button waits.
function action(id, work, event = "click") {
  byId(id).addEventListener(event, async () => {
    byId(id).disabled = true;
    try {
      report((await work()) ?? "");
    } catch (error) {
      report(error.message, true);
    }
    byId(id).disabled = false;
  });
}

function download(name, blob) {
  const address = URL.createObjectURL(blob);
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

action("generate", async () => {
  report("Searching for worlds ...");
  const wanted = (verdict) => state.captions.filter((c) => c.wanted === verdict).map((c) => c.text);
  const question = { captions: wanted("true"), false: wanted("false"), ambiguous: wanted("ambiguous") };
  const { worlds } = await ask("generate", { ...question, seed: seed++ });
  byId("offers").replaceChildren(...worlds.map((world, index) =>
    html("button", { "aria-label": `World ${index + 1}`, onclick: () => setWorld(structuredClone(world)) }, thumbnail(world))));
  return "Choose a world.";
});

action("flip", async () => {
  const caption = selectedCaption();
  if (!caption) throw new Error("Select a caption to flip.");
  report("Searching for edits ...");
  const before = JSON.stringify(state.world);
  const to = verdictOf(caption) === "ambiguous" ? "true" : null;
  const { world, edits, minimal } = await ask("flip", { world: state.world, caption, to, seed: seed++ });
  if (JSON.stringify(state.world) !== before) throw new Error("The world changed meanwhile. Flip again.");
  setWorld(world);
  return [...edits, minimal ? "No fewer edits would do." : "Fewer edits may do."].join("\n");
});

action("describe", async () => {
  report("Searching for a phrase ...");
  return (await ask("refer", { world: state.world, objects: state.selected })).phrase;
});

action("file", async () => {
  const [file] = byId("file").files;
  try {
    setWorld(await (await send("world", file)).json());
  } finally {
    byId("file").value = "";
  }
  return `Loaded the first world of ${file.name}.`;
}, "change");

action("save", () => download("world.json", new Blob([`${JSON.stringify(state.world, null, 2)}\n`])));
for (const kind of ["png", "svg"]) {
  action(kind, async () => {
    const response = await send(`picture.${kind}`, JSON.stringify({ world: state.world }));
    download(`world.${kind}`, await response.blob());
  });
}

byId("load").onclick = () => byId("file").click();
byId("undo").onclick = undo;
byId("redo").onclick = redo;
document.addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && event.target !== byId("text")) {
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  }
});
subscribe(() => {
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
});
