// What the server says of the scene as it is now.

import { follow } from "./asking.js";
import { state } from "./state.js";

const MAP_CELLS = 160;

// While this stays the same, an index means the same object.
const cast = () => [state.world.objects.map(({ shape, color }) => [shape, color]), state.world.boxes, state.world.fixed];

export const verdicts = follow(
  "verdicts",
  "verdicts",
  () => ({ world: state.world, reading: state.reading, captions: state.captions.map(({ text }) => text) }),
  () => "any scene", // the next answer comes too soon for the badges to go blank in between
);

// For one caption: its `kind`, `meaning`, `unread` spans, and `verdict`, `answer`, `mistake` or `error`.
export function outcomeOf(text) {
  const { question, answer } = verdicts();
  return answer?.results[question.captions.indexOf(text)];
}

// The objects' `names`, and which are `unseen`.
export function looks() {
  const { question, answer } = verdicts();
  const fits = answer && question.world.objects.length === state.world.objects.length;
  return fits ? answer : { names: [], unseen: [] };
}

export const nameOf = (index) => looks().names[index] ?? "the shape";
export const selectedText = () => state.captions[state.caption]?.text;

// The selected caption in the world, unless it is a question or cannot be read or judged.
export function statement() {
  const caption = selectedText();
  return outcomeOf(caption)?.kind === "caption" && !outcomeOf(caption).error ? { world: state.world, reading: state.reading, caption } : null;
}

export const explanation = follow("explanation", "explanation", statement, () => [selectedText(), state.reading, cast()]);

// The map does not depend on where its object is now, so dragging that asks nothing.
export const truthMap = follow("map", "truth-map", () => {
  if (!state.overlays.map || state.selected.length !== 1 || !statement()) return null;
  const objects = state.world.objects.map((item, index) =>
    (index === state.selected[0] ? { ...item, x: 0, y: 0 } : item));
  return { ...statement(), world: { ...state.world, objects }, objects: state.selected, size: MAP_CELLS };
}, () => [selectedText(), state.reading, state.selected, cast()]);

const flatness = new WeakMap();

// Whether the map has one verdict everywhere.
export function isFlat({ truths }) {
  if (!flatness.has(truths)) flatness.set(truths, new Set(truths.flat()).size === 1);
  return flatness.get(truths);
}

export const groups = follow(
  "groups",
  "groups",
  () => (state.overlays.groups && !state.world.boxes ? { world: state.world } : null),
  cast,
);
