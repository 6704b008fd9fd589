// The world on the canvas, with the selection's frames and handles.

import { byId, fill, svg } from "./dom.js";
import { cased, ground, isDark, painted, placement } from "./drawing.js";
import { clamp, distance, extent } from "./numbers.js";
import { selectedObjects, state, update, view } from "./state.js";

// In pixels.
const HIT_RADIUS = matchMedia("(any-pointer: coarse)").matches ? 22 : 14;
const GRIP_RADIUS = 6;
const FRAME_GAP = 11;

const units = (pixels) => (100 * pixels) / state.canvasPixels;
const halfSides = (item) => [item.width, item.height].map((side) => 50 * side + units(FRAME_GAP));

function frame(item) {
  const [x, y] = halfSides(item);
  return cased("frame", svg("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, transform: placement(item) }));
}

// At the first offset from the object's centre that is on the canvas and, if it can be, clear of the others.
function grip(kind, item, offsets) {
  const turn = new DOMMatrix().translate(100 * item.x, 100 * item.y).rotate(item.rotation);
  const points = offsets.map(([x, y]) => turn.transformPoint({ x, y }));
  const inside = (place) => clamp(place, units(HIT_RADIUS), 100 - units(HIT_RADIUS));
  const shown = points.filter((point) => inside(point.x) === point.x && inside(point.y) === point.y);
  const isOver = (point, other) => other !== item && distance(point, { x: 100 * other.x, y: 100 * other.y }) < 70 * extent(other);
  const { x, y } = shown.find((point) => !state.world.objects.some((other) => isOver(point, other))) ?? shown[0] ?? points[0];
  const r = units(GRIP_RADIUS);
  return svg("g", { class: `grip ${kind}`, "data-grip": kind, transform: `translate(${inside(x)} ${inside(y)})` },
    svg("circle", { class: "hit", r: units(HIT_RADIUS) }),
    svg("rect", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: kind === "rotate" ? r : r / 3 }));
}

// They keep clear of a small object, so that it can still be dragged.
function grips(item) {
  const [x, y] = halfSides(item).map((half) => Math.max(half, units(HIT_RADIUS + 4)));
  const above = y + units(HIT_RADIUS);
  return [
    grip("rotate", item, [[0, -above], [0, above], [-x - units(HIT_RADIUS), 0], [x + units(HIT_RADIUS), 0]]),
    grip("resize", item, [[x, y], [-x, y], [x, -y], [-x, -y]]),
  ];
}

view(() => [state.world.background, state.world.boxes], () => {
  fill(byId("ground"), ...ground(state.world));
  byId("stage").classList.toggle("dark", isDark(state.world));
});

view(() => state.world.objects, (objects) =>
  fill(byId("objects"), ...objects.map((item, index) => painted(item, { "data-index": index }))));

view(() => [selectedObjects(), state.canvasPixels], ([items]) =>
  fill(byId("handles"), ...items.map(frame), ...(items.length === 1 ? grips(items[0]) : [])));

view(() => state.marquee, (area) => fill(byId("marquee"), area && cased("frame", svg("rect", {
  x: 100 * area.left,
  y: 100 * area.top,
  width: 100 * (area.right - area.left),
  height: 100 * (area.bottom - area.top),
}))));

view(() => !state.world.objects.length && !state.world.boxes && !state.world.fixed, (isEmpty) => (byId("empty").hidden = !isEmpty));

new ResizeObserver(([{ contentRect }]) => update({ canvasPixels: contentRect.width || 1 })).observe(byId("canvas"));
