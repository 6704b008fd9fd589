// What is drawn over the world: outlines, the truth map and groups, with the key to them.

import { byId, fill, html, svg } from "./dom.js";
import { cased, outline } from "./drawing.js";
import { explanation, groups, isFlat, looks, nameOf, statement, truthMap } from "./answers.js";
import { flipping } from "./flip.js";
import { state, subscribe, updateIn, view } from "./state.js";
import { capitalized, listed, sentence } from "./wording.js";

const HALO_PIXELS = 4;
const MEANINGS = {
  witness: "decides the verdict",
  undecided: "leaves it ambiguous",
  changed: "changed by Flip",
  former: "as it was",
  unseen: "lost in the background",
  group: "a group",
};

// For each kind of outline, the objects and boxes that have it.
function outlined() {
  const all = [...state.world.objects, ...(state.world.boxes ?? [])];
  const at = (indices = []) => indices.map((index) => all[index]).filter(Boolean);
  const flip = flipping.result().value;
  const { deciding = [], undecided = [] } = (state.overlays.outlines && !flip && explanation().answer) || {};
  return {
    witness: at(deciding.filter((index) => !undecided.includes(index))),
    undecided: at(undecided),
    former: flip?.former ?? [],
    changed: at(flip?.changed),
    unseen: at(looks().unseen),
  };
}

// An object that its looks do not set apart is named by its number, so it must show that.
const numbered = () => state.world.objects.flatMap(({ x, y }, index) =>
  (nameOf(index).includes("#") ? [{ x, y, index }] : []));

const groupLines = () => groups().answer?.lines ?? [];
const shownMap = () => (truthMap().answer && !isFlat(truthMap().answer) ? truthMap().answer : null);

// Red is "not false" and green is "true". The page's filter smooths and colours those channels.
function mapImage({ truths }) {
  const { length } = truths;
  const pixels = truths.flat().flatMap((truth) => [truth >= 0 ? 255 : 0, truth > 0 ? 255 : 0, 0, 255]);
  const canvas = html("canvas", { width: length, height: length });
  canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(pixels), length), 0, 0);
  return svg("image", { href: canvas.toDataURL(), width: 100, height: 100, filter: "url(#verdict-colors)" });
}

function mapHint() {
  const { answer, error } = truthMap();
  if (!state.overlays.map || !statement()) return "";
  if (state.selected.length !== 1) return "Select one shape, to see the verdict for each place it could be.";
  if (error) return sentence(error);
  if (!answer || !isFlat(answer)) return "";
  return `Moving ${nameOf(state.selected[0])} never changes this verdict. Try another shape or caption.`;
}

function groupsHint() {
  const { answer, error } = groups();
  if (state.world.boxes) return "Groups cannot be found among boxes.";
  if (error) return sentence(error);
  return answer && !answer.lines.length ? "No shapes are close enough to form a group." : "";
}

function unseenHint() {
  const names = looks().unseen.map(nameOf);
  return names.length ? `${capitalized(listed(names))} would not show in a picture.` : "";
}

const lineKey = (kind) => html("span", {},
  svg("svg", { class: "sample" }, cased(kind, svg("line", { x1: 3, x2: 20, y1: "50%", y2: "50%" }))), MEANINGS[kind]);
const areaKey = (verdict) => html("span", {}, html("i", { class: `area ${verdict}` }), verdict);

view(() => [outlined(), numbered(), state.canvasPixels], ([marks, numbers, pixels]) => fill(byId("marks"),
  ...Object.entries(marks).flatMap(([kind, items]) => items.map((item) =>
    cased(kind, outline(item, {}, ["former", "unseen"].includes(kind) ? 0 : (100 * HALO_PIXELS) / pixels)))),
  ...numbers.map(({ x, y, index }) => svg("text", { x: 100 * x, y: 100 * y }, `#${index}`))));

view(groupLines, (lines) => fill(byId("groups"), ...lines.map(({ points }) =>
  cased("group", svg("polyline", { points: points.map(([x, y]) => `${100 * x},${100 * y}`).join(" ") })))));

view(() => state.world.fixed && ((state.overlays.outlines && explanation().answer?.picture) || looks().picture), (picture) =>
  (picture ? byId("fixed").setAttribute("href", `data:image/svg+xml,${encodeURIComponent(picture)}`) : byId("fixed").removeAttribute("href")));

// A map is too large to compare by value at each step of a drag.
let drawnMap = null;
subscribe(() => {
  if (shownMap() === drawnMap) return;
  drawnMap = shownMap();
  fill(byId("map"), drawnMap && mapImage(drawnMap));
});

view(() => ({
  kinds: Object.entries({ ...outlined(), group: groupLines() }).filter(([, all]) => all.length).map(([kind]) => kind),
  mapped: shownMap() && nameOf(state.selected[0]),
}), ({ kinds, mapped }) => fill(byId("legend"),
  (kinds.length > 0 || mapped) && html("b", {}, "Key"),
  ...kinds.map(lineKey),
  mapped && html("span", { class: "map-key" }, `with ${mapped} there:`,
    ...["true", "ambiguous", "false"].map(areaKey))));

view(mapHint, (hint) => (byId("map-hint").textContent = hint));
view(() => [unseenHint(), groupsHint()].join("\n").trim(), (hint) => (byId("scene-hint").textContent = hint));
view(() => Boolean(state.world.boxes), (hasBoxes) => (byId("show-groups").disabled = hasBoxes));

for (const name of Object.keys(state.overlays)) {
  const box = byId(`show-${name}`);
  box.onchange = () => updateIn("overlays", { [name]: box.checked });
  view(() => state.overlays[name], (isOn) => (box.checked = isOn));
}
