// The scene's copy in the URL. Only an edit writes it, so a link that fails is kept.

import { askPatiently } from "./api.js";
import { begin, same, scene, state, subscribe, update } from "./state.js";
import { vocabulary } from "./vocabulary.js";

export const WANTED = ["true", "false", "ambiguous", "any"];

update({ reading: vocabulary.reading });
let linked = scene();
let visits = 0;

function decoded(hash) {
  try {
    return JSON.parse(decodeURIComponent(hash.slice(1)));
  } catch {
    throw new Error("it is cut off or damaged");
  }
}

// Anyone can write a link, so all of it is checked.
async function sceneIn(hash) {
  const { world, captions, reading, own } = decoded(hash) ?? {};
  const isCaption = (each) => typeof each?.text === "string" && each.text.length <= vocabulary.maxCaptionLength;
  if (!world || !Array.isArray(captions)) throw new Error("it holds no scene");
  if (captions.length > vocabulary.maxCaptions || !captions.every(isCaption)) {
    throw new Error(`a scene has up to ${vocabulary.maxCaptions} captions of ${vocabulary.maxCaptionLength} characters`);
  }
  return {
    world: await askPatiently("world?name=its%20world", world),
    captions: captions.map(({ text, wanted }) => ({ text, wanted: WANTED.includes(wanted) ? wanted : "true" })),
    reading: reading === "everyday" ? reading : "strict", // a link that names none was made under strict
    own: own?.constructor === Object ? own : undefined,
  };
}

// `usual` is the scene for a URL that holds none.
export async function openLink(usual) {
  const { hash } = location;
  try {
    const opened = hash ? await sceneIn(hash) : usual;
    if (hash !== location.hash) return;
    linked = scene(opened);
    begin({ ...linked, file: null, linkError: "" });
  } catch (error) {
    if (hash === location.hash) update({ linkError: error.message });
  }
}

export const link = () => new URL(`#${encodeURIComponent(JSON.stringify({ version: 1, ...scene() }))}`, location).href;

subscribe(() => {
  const isVisit = state.visits !== visits;
  visits = state.visits;
  if (state.inGesture || same(scene(), linked)) return;
  linked = scene();
  // A link that failed stays in the browser's history, and so does a scene that another replaces.
  history[state.linkError || isVisit ? "pushState" : "replaceState"](null, "", link());
  if (state.linkError) update({ linkError: "" });
});
