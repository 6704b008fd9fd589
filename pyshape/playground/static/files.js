// New, Open and Export, with their note under the header.

import { send } from "./api.js";
import { task } from "./asking.js";
import { byId, html } from "./dom.js";
import { link } from "./link.js";
import { editScene, scene, state, view } from "./state.js";
import { vocabulary } from "./vocabulary.js";

// Each job gives a `note`, and may give a `file` to show.
const filing = task("file", scene, (job) => job(), ({ file }) => file && show(file, 0));

// A scene with no captions of its own takes those that are there.
function show(file, at) {
  const { world, own, reading = state.reading, captions = state.captions } = file.scenes[at];
  editScene({ world, own, reading, captions, file: { ...file, at } });
}

// The first worlds of a long file of lines are in its beginning.
async function open(file) {
  const route = `file?name=${encodeURIComponent(file.name)}`;
  const response = await send(route, file.slice(0, vocabulary.maxFileBytes)).catch((error) => {
    if (file.size > vocabulary.maxFileBytes) error.message += ` (only its first ${vocabulary.maxFileBytes / 1e6} MB are read)`;
    throw error;
  });
  const { scenes, hasMore, warnings } = await response.json();
  const opened = hasMore ? `Opened the first ${scenes.length} worlds of ${file.name}.` : `Opened ${file.name}.`;
  const more = warnings.length > 3 ? [`And ${warnings.length - 3} more warnings.`] : [];
  return { file: { name: file.name, scenes }, note: [opened, ...warnings.slice(0, 3), ...more].join("\n") };
}

function saved() {
  const { world, own, captions, reading } = state;
  return world.fixed ?? { ...world, ...(captions.length ? { captions } : {}), reading, ...own };
}

function download(name, blob) {
  const address = URL.createObjectURL(blob);
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  return {};
}

const picture = (kind) => async () =>
  download(`world.${kind}`, await (await send(`picture.${kind}`, JSON.stringify({ world: state.world }))).blob());

const EXPORTS = {
  save: async () => download("world.json", new Blob([`${JSON.stringify(saved(), null, 2)}\n`])),
  png: picture("png"),
  svg: picture("svg"),
  async "copy-link"() {
    await navigator.clipboard.writeText(link());
    return { note: "Copied a link to this scene." };
  },
};

for (const [id, job] of Object.entries(EXPORTS)) {
  byId(id).onclick = () => {
    byId("exports").hidePopover();
    filing.start(job);
  };
}

byId("new").onclick = () =>
  editScene({ world: { version: 1, background: state.world.background, objects: [] }, captions: [] });
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  const [file] = byId("file").files;
  byId("file").value = "";
  if (file) filing.start(() => open(file));
};
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  filing.start(() => open(file));
});
byId("previous").onclick = () => show(state.file, state.file.at - 1);
byId("next").onclick = () => show(state.file, state.file.at + 1);
byId("dismiss").onclick = filing.dismiss;

view(filing.result, ({ value, error }) => {
  const text = error ?? value?.note ?? ""; // an error begins with the file's name, so it keeps its case
  byId("file-note").textContent = text;
  byId("file-note").classList.toggle("error", Boolean(error));
  byId("file-note").parentElement.hidden = !text;
});

view(() => [state.file?.at, state.file?.scenes.length ?? 0], ([at, count]) => {
  byId("pager").hidden = count < 2;
  byId("page").textContent = `World ${at + 1} of ${count}`;
  byId("previous").disabled = !at;
  byId("next").disabled = at + 1 === count;
});
