// The world and the captions, with their undo history and their copy in the URL.

import { send } from "./api.js";

const object = (shape, color, x, y, width, height = width) =>
  ({ shape, color, x, y, width, height, rotation: 0, shade: 0 });

export const WANTED = ["true", "false", "ambiguous", "any"];

export const state = {
  world: {
    version: 1,
    background: "black",
    objects: [
      object("square", "red", 0.25, 0.5, 0.16),
      object("circle", "blue", 0.62, 0.45, 0.18),
      object("triangle", "yellow", 0.8, 0.8, 0.2, 0.173),
    ],
  },
  captions: [
    { text: "a red square is to the left of a circle", wanted: "true" },
    { text: "the lowermost shape is a triangle", wanted: "true" },
    { text: "the square is behind the circle", wanted: "any" },
  ],
  selected: [0], // objects
  caption: 0, // the selected one, or -1
};

const listeners = [];
const past = [];
const future = [];
let committed;

const snapshot = () => JSON.stringify({ version: 1, world: state.world, captions: state.captions });

export const subscribe = (listener) => listeners.push(listener);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

// Shows a change that is still under way, such as a drag.
export function refresh() {
  state.selected = state.selected.filter((index) => index < state.world.objects.length);
  state.caption = Math.min(state.caption, state.captions.length - 1);
  listeners.forEach((listener) => listener());
}

// Makes a change one step of the history.
export function commit() {
  if (snapshot() !== committed) {
    if (committed) past.push(committed);
    future.length = 0;
  }
  settle();
}

function settle() {
  committed = snapshot();
  history.replaceState(null, "", `#${encodeURIComponent(committed)}`);
  refresh();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(committed);
  const { world, captions } = JSON.parse(from.pop());
  Object.assign(state, { world, captions });
  settle();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function setWorld(world) {
  Object.assign(state, { world, selected: [] });
  commit();
}

// Anyone can write a link, so the server checks its world.
export async function restore(hash) {
  const saved = JSON.parse(decodeURIComponent(hash.slice(1)));
  const world = await (await send("world", JSON.stringify(saved.world))).json();
  const captions = saved.captions.map(({ text, wanted }) =>
    ({ text: String(text), wanted: WANTED.includes(wanted) ? wanted : "true" }));
  Object.assign(state, { world, captions, selected: [], caption: 0 });
}
