// Changes to the objects and to which are selected, whichever control asks for them.

import { clamp, extent, rounded } from "./numbers.js";
import { freeSpot } from "./placing.js";
import { edit, selectedObjects, state, update } from "./state.js";
import { colorNamed, vocabulary } from "./vocabulary.js";

const SMALLEST = 0.03;

export const room = () => (state.world.fixed ? 0 : vocabulary.maxObjects - state.world.objects.length);

const indices = () => [...state.world.objects.keys()];
const withObjects = (objects) => ({ ...state.world, objects });

// `fields` gives the new fields of a selected object. A drag passes the objects as they were.
function change(fields, inGesture, objects = state.world.objects) {
  const changed = objects.map((item, index) => (state.selected.includes(index) ? { ...item, ...fields(item) } : item));
  edit({ world: withObjects(changed) }, inGesture);
}

// All move by the same amount, which stops when the first centre reaches an edge.
export function moveBy(across, down, objects = state.world.objects) {
  const allowed = (amount, axis) => {
    const places = state.selected.map((index) => objects[index][axis]);
    return clamp(amount, -Math.max(0, Math.min(...places)), Math.max(0, 1 - Math.max(...places)));
  };
  const [x, y] = [allowed(across, "x"), allowed(down, "y")].map(rounded);
  change((item) => ({ x: rounded(item.x + x), y: rounded(item.y + y) }), true, objects);
}

// `size` gives the new length of an object's longer side.
export function resize(size, objects) {
  change((item) => {
    const factor = clamp(size(extent(item)), SMALLEST, 1) / extent(item);
    return { width: rounded(item.width * factor), height: rounded(item.height * factor) };
  }, true, objects);
}

export const rotate = (angle, objects) =>
  change((item) => ({ rotation: ((Math.round(angle(item.rotation)) % 360) + 360) % 360 }), true, objects);

export const reshade = (shade) => change(() => ({ shade }), true);
export const recolor = (color, inGesture = false) => change(() => ({ color, rgb: undefined }), inGesture);

export function toggleOutline() {
  const outlined = !selectedObjects().every((item) => item.outlined);
  change(() => ({ outlined: outlined || undefined }), false);
}

export function cycleColor(direction) {
  const names = vocabulary.colors.map(({ name }) => name);
  const latest = selectedObjects().at(-1);
  if (latest) recolor(names.at((names.indexOf(latest.color) + direction) % names.length), true);
}

function append(items) {
  if (!items.length || items.length > room()) return;
  const objects = [...state.world.objects];
  for (const item of items) objects.push({ ...item, ...freeSpot(withObjects(objects), item) });
  edit({ world: withObjects(objects), selected: [...objects.keys()].slice(-items.length) });
}

// It takes the selection's colour, or the first colour, if that shows on the background.
export function add({ name, aspect }) {
  const { color, shade = 0 } = [...selectedObjects().reverse(), ...vocabulary.colors.map((c) => ({ color: c.name }))]
    .find((each) => !colorNamed(each.color).hiddenOn.includes(state.world.background));
  const width = (state.world.boxes ? 0.07 : 0.16) / Math.max(1, aspect);
  append([{ shape: name, color, x: 0.5, y: 0.5, width, height: rounded(width * aspect), rotation: 0, shade }]);
}

export const duplicate = () => append(selectedObjects());

export function remove() {
  const objects = state.world.objects.filter((_, index) => !state.selected.includes(index));
  edit({ world: withObjects(objects), selected: [] });
}

// Moves the selection past its neighbours in the list: 1 is towards the front.
export function reorder(direction) {
  const order = indices();
  for (const index of state.selected.toSorted((a, b) => direction * (b - a))) {
    const neighbour = order[index + direction];
    if (neighbour !== undefined && !state.selected.includes(neighbour)) {
      [order[index], order[index + direction]] = [neighbour, index];
    }
  }
  const objects = order.map((index) => state.world.objects[index]);
  edit({ world: withObjects(objects), selected: state.selected.map((index) => order.indexOf(index)) });
}

export const select = (selected) => update({ selected });
export const selectAll = () => select(indices());

// Selects the object after the latest selected, along with those that are `kept`.
export function selectNext(kept) {
  const free = indices().filter((index) => !kept.includes(index));
  const next = free.find((index) => index > (state.selected.at(-1) ?? -1)) ?? free[0];
  if (next !== undefined) select([...kept, next]);
}
