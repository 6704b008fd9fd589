// New, Open and Export, with their note under the header.

import { send } from "./api.js";
import { task } from "./asking.js";
import { byId, html } from "./dom.js";
import { link } from "./link.js";
import { editScene, editWorld, scene, state, view } from "./state.js";
import { vocabulary } from "./vocabulary.js";

// Each job gives a `note`, and may give a `world` to show.
const filing = task("file", scene, (job) => job(), ({ world }) => world && editWorld(world));

// The first world of a long file of lines is in its beginning.
async function open(file) {
  const route = `world?name=${encodeURIComponent(file.name)}`;
  const response = await send(route, file.slice(0, vocabulary.maxFileBytes)).catch((error) => {
    if (file.size > vocabulary.maxFileBytes) error.message += ` (only its first ${vocabulary.maxFileBytes / 1e6} MB are read)`;
    throw error;
  });
  return { world: await response.json(), note: `Opened the first world of ${file.name}.` };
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
  save: async () => download("world.json", new Blob([`${JSON.stringify(state.world, null, 2)}\n`])),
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
byId("dismiss").onclick = filing.dismiss;

view(filing.result, ({ value, error }) => {
  const text = error ?? value?.note ?? ""; // an error begins with the file's name, so it keeps its case
  byId("file-note").textContent = text;
  byId("file-note").classList.toggle("error", Boolean(error));
  byId("file-note").parentElement.hidden = !text;
});
