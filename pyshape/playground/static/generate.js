// Generate: worlds in which each caption has the verdict wanted of it.

import { ask } from "./api.js";
import { task } from "./asking.js";
import { button, byId, fill, html, press } from "./dom.js";
import { thumbnail } from "./drawing.js";
import { outcomeOf } from "./answers.js";
import { WANTED } from "./link.js";
import { edit, editWorld, same, state, update, view } from "./state.js";
import { showResult } from "./wording.js";

let seed = 0;

// Questions, and text that cannot be read, have no verdict to want.
const canBeWished = ({ text }) => (outcomeOf(text)?.kind ?? "caption") === "caption";
const wished = (verdict) =>
  state.captions.filter((each) => each.wanted === verdict && canBeWished(each)).map(({ text }) => text);

const generating = task("generate", () => [state.captions, state.reading, state.layout, state.only], () => ask("generate", {
  captions: wished("true"),
  false: wished("false"),
  ambiguous: wished("ambiguous"),
  reading: state.reading,
  layout: state.layout || null,
  only: state.only,
  background: state.world.background,
  seed: seed++,
}));

function wish(text, index) {
  const want = (wanted) => edit({ captions: state.captions.with(index, { text, wanted }) });
  return html("li", { "data-index": index },
    html("span", { class: "text" }, text),
    html("div", { class: "segments", role: "group", "aria-label": `Verdict wanted of: ${text}` },
      ...WANTED.map((wanted) => button({ value: wanted, onclick: () => want(wanted) }, wanted))));
}

const candidate = (world, index) =>
  button({ "aria-label": `Use world ${index + 1}`, onclick: () => editWorld(world) }, thumbnail(world));

byId("generate").onclick = () => generating.start();
for (const choice of byId("layouts").children) choice.onclick = () => update({ layout: choice.value });
byId("only").onchange = ({ target }) => update({ only: target.checked });

const wishable = () => state.captions.map((each) => canBeWished(each) && each.text);

view(wishable, (texts) => fill(byId("wishes"), ...texts.map((text, index) => text && wish(text, index))));

view(() => [wishable(), state.captions], () => {
  for (const row of byId("wishes").children) press(row, state.captions[row.dataset.index].wanted);
});

view(() => state.layout, (layout) => press(byId("layouts"), layout));

view(() => state.only, (only) => {
  byId("only").checked = only;
  for (const choice of byId("layouts").children) choice.disabled = only;
});

view(generating.result, (result) => {
  showResult(byId("generated"), result, () => "Choose a world to put it on the canvas.");
  fill(byId("candidates"), ...(result.value?.worlds ?? []).map(candidate));
});

view(() => generating.result().value?.worlds.map((world) => same(world, state.world)) ?? [], (inUse) =>
  inUse.forEach((isUsed, index) => (byId("candidates").children[index].ariaPressed = isUsed)));

view(() => Boolean(generating.result().value), (hasWorlds) =>
  hasWorlds && byId("candidates").scrollIntoView({ block: "nearest" }));
