// Selecting and dragging on the canvas, by mouse, pen or finger.

import { byId } from "./dom.js";
import { distance, extent } from "./numbers.js";
import { moveBy, resize, rotate, select } from "./shapes.js";
import { state, update } from "./state.js";

// In pixels: how far a press may stray and still be a click, and how far a finger may miss.
const JITTER = { mouse: 4, other: 8 };
const FINGER_REACH = 14;

const canvas = byId("canvas");
const bearing = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

function placeOf(event) {
  const box = canvas.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}

function shapeUnder({ clientX, clientY }) {
  const shape = document.elementsFromPoint(clientX, clientY).find((each) => each.dataset.index);
  return shape ? Number(shape.dataset.index) : null;
}

// The unseen margin of a handle gives way to another shape.
function gripUnder(event) {
  const isOnAnother = shapeUnder(event) !== null && !state.selected.includes(shapeUnder(event));
  return isOnAnother && event.target.matches(".hit") ? null : event.target.closest("[data-grip]")?.dataset.grip;
}

function objectUnder(event) {
  if (shapeUnder(event) !== null) return shapeUnder(event);
  if (event.pointerType !== "touch") return null;
  const gaps = state.world.objects.map((item) => distance(item, placeOf(event)) - extent(item) / 2);
  const least = Math.min(...gaps);
  return least * state.canvasPixels <= FINGER_REACH ? gaps.indexOf(least) : null;
}

// Each takes the place where a drag began, and gives what to do with each place after it.
const DRAGS = {
  move: (from, objects) => (to) => moveBy(to.x - from.x, to.y - from.y, objects),
  resize: (from, objects, centre) => (to) =>
    resize((size) => (size * distance(centre, to)) / Math.max(distance(centre, from), 0.01), objects),
  rotate: (from, objects, centre) => (to) =>
    rotate((angle) => angle + bearing(centre, to) - bearing(centre, from), objects),
  marquee(from, objects) {
    const before = state.selected;
    return (to) => {
      const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
      const [top, bottom] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
      const within = objects.flatMap(({ x, y }, index) =>
        (left <= x && x <= right && top <= y && y <= bottom ? [index] : []));
      update({ marquee: { left, top, right, bottom }, selected: [...new Set([...before, ...within])] });
    };
  },
};

canvas.onpointerdown = (down) => {
  if (!down.isPrimary || down.button !== 0) return;
  const grip = gripUnder(down);
  const index = grip ? null : objectUnder(down);
  const wasSelected = state.selected.includes(index);
  canvas.setPointerCapture(down.pointerId);
  if (!grip && !wasSelected) select([...(down.shiftKey ? state.selected : []), ...(index === null ? [] : [index])]);

  const { objects } = state.world;
  const drag = DRAGS[grip ?? (index === null ? "marquee" : "move")](placeOf(down), objects, objects[state.selected[0]]);
  let hasMoved = false;
  canvas.onpointermove = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const strayed = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    hasMoved ||= strayed > (JITTER[down.pointerType] ?? JITTER.other);
    if (hasMoved) drag(placeOf(event));
  };
  canvas.onlostpointercapture = (event) => {
    if (event.pointerId !== down.pointerId) return;
    canvas.onpointermove = canvas.onlostpointercapture = null;
    update({ marquee: null });
    if (wasSelected && !hasMoved) select(down.shiftKey ? state.selected.filter((other) => other !== index) : [index]);
  };
};

// Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
canvas.addEventListener("touchstart", (event) => {
  event.preventDefault();
  document.activeElement.blur(); // which puts the screen's keyboard away
}, { passive: false });

export const isDragging = () => Boolean(canvas.onpointermove);
