// The panel that adds shapes, changes the selected ones, and sets the background.

import { button, byId, fill, html, press, svg } from "./dom.js";
import { cssColor, outline } from "./drawing.js";
import { nameOf } from "./answers.js";
import { extent } from "./numbers.js";
import * as shapes from "./shapes.js";
import { edit, selectedObjects, state, view } from "./state.js";
import { vocabulary } from "./vocabulary.js";
import { capitalized } from "./wording.js";

const SLIDERS = {
  shade: { of: (item) => item.shade, shown: (shade) => `${Math.round(100 * shade)}%`, set: shapes.reshade },
  size: { of: extent, shown: (size) => `${Math.round(100 * size)}%`, set: (size) => shapes.resize(() => size) },
  angle: { of: (item) => item.rotation, shown: (angle) => `${Math.round(angle)}°`, set: (angle) => shapes.rotate(() => angle) },
};

function adder(shape, index) {
  const width = Math.min(1, 1 / shape.aspect);
  const label = `Add ${/^[aeiou]/.test(shape.name) ? "an" : "a"} ${shape.name}`;
  return button({ title: label, "aria-label": label, onclick: () => shapes.add(shape) },
    svg("svg", { class: "icon", viewBox: "-8 -8 116 116" },
      outline({ shape: shape.name, x: 0.5, y: 0.5, width, height: width * shape.aspect },
        shape.hole ? { fill: "none", stroke: "currentColor", "stroke-width": 20 } : {}, shape.hole ? -10 : 0)),
    index < 9 && html("small", { "aria-hidden": true }, String(index + 1)));
}

const swatches = (label, choose) => vocabulary.colors.map(({ name }) => {
  const swatch = button({ value: name, title: name, "aria-label": label(name), onclick: () => choose(name) });
  swatch.style.background = cssColor(name);
  return swatch;
});

function sharedColor() {
  const colors = new Set(selectedObjects().map(({ color }) => color));
  return colors.size === 1 ? [...colors][0] : "";
}

function selectionName() {
  const { length } = state.selected;
  if (length === 1) return capitalized(nameOf(state.selected[0]));
  return length ? `${length} shapes` : "No shape selected";
}

// A finger that lands on a slider may be about to scroll, so it counts once it lifts or goes sideways.
function connect(slider, set) {
  let touch = null;
  const settle = () => {
    touch = null;
    set(slider.valueAsNumber);
  };
  slider.onpointerdown = (down) => (touch = down.pointerType === "touch" ? { down, value: slider.value } : null);
  slider.oninput = () => (touch?.isScroll ? (slider.value = touch.value) : touch || settle());
  slider.onpointermove = ({ clientX, clientY }) => {
    const [across, along] = [clientX - touch?.down.clientX, clientY - touch?.down.clientY].map(Math.abs);
    if (touch && !touch.isScroll && across > 8 && across > 2 * along) settle();
  };
  slider.onpointerup = () => touch && settle();
  slider.onpointercancel = () => touch && Object.assign(touch, { isScroll: true }) && (slider.value = touch.value);
  slider.onkeydown = () => (touch = null);
}

fill(byId("adders"), ...vocabulary.shapes.map(adder));
fill(byId("colors"), ...swatches((name) => name, shapes.recolor));
fill(byId("backgrounds"), ...swatches(
  (name) => `${name} background`,
  (background) => edit({ world: { ...state.world, background } }),
));
byId("backward").onclick = () => shapes.reorder(-1);
byId("forward").onclick = () => shapes.reorder(1);
byId("duplicate").onclick = shapes.duplicate;
byId("remove").after(button({ id: "outline", title: "Outline or fill", onclick: shapes.toggleOutline }, "Outline"));
byId("remove").onclick = shapes.remove;

for (const [id, { of, shown, set }] of Object.entries(SLIDERS)) {
  connect(byId(id), set);
  view(() => selectedObjects().map(of).at(-1) ?? null, (value) => {
    byId(id).value = value ?? 0;
    byId(id).nextElementSibling.textContent = value === null ? "" : shown(value);
  });
}

view(selectionName, (name) => (byId("selection-name").textContent = byId("selection-name").title = name));
view(() => !state.selected.length, (isEmpty) => (byId("selection").disabled = isEmpty));
view(() => state.selected.length > shapes.room(), (isTooMany) => (byId("duplicate").disabled = isTooMany));

view(() => [!shapes.room(), !state.world.fixed], ([isFull]) => {
  byId("adders").disabled = isFull;
  byId("full").textContent = isFull && !state.world.fixed ? `${vocabulary.maxObjects} is the most` : "";
});

view(() => ({ colors: sharedColor(), backgrounds: state.world.background }), (chosen) => {
  for (const [id, name] of Object.entries(chosen)) {
    press(byId(id), name);
    byId(`${id}-value`).textContent = name;
  }
});

view(() => Boolean(state.world.fixed), (isFixed) => {
  for (const id of ["shapes-panel", "generate-panel", "reading"]) byId(id).inert = isFixed;
  byId("show-map").disabled = isFixed;
  byId("fixed-hint").hidden = !isFixed;
});
