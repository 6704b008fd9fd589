// All that the page knows, and its undo history. Views are derived from it with `view`.

export const state = {
  // The scene: what a link holds, and undo restores.
  world: { version: 1, background: "white", objects: [] },
  captions: [], // each has its `text`, and the verdict `wanted` by Generate
  reading: "everyday",
  own: undefined, // the user's own keys in the file of the world, which Save writes back

  selected: [], // indices of objects, the latest last
  caption: 0, // the index of the one that is explained
  editing: null, // the index of the caption that is being rewritten
  drafts: { adding: "", editing: "" }, // the text in the two caption fields
  marquee: null, // the corners of a selection that is being drawn
  inGesture: false, // whether the last edit belongs to a drag or a held key that goes on

  tab: "captions",
  layout: "",
  only: false, // whether Generate draws just what the captions name
  overlays: { outlines: true, map: false, groups: false },
  theme: null, // null follows the system
  canvasPixels: 600,

  file: null, // the `name` and `scenes` of the one that was opened, and which is shown `at`
  visits: 0, // how often a whole scene has replaced another
  before: null, // the `world` and its badges' `labels` when the reading was changed

  offline: false,
  linkError: "",
  answers: {}, // see `follow`
  results: {}, // see `task`
};

const listeners = [];
const past = [];
const future = [];

export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
export const scene = ({ world, captions, reading, own } = state) => ({ world, captions, reading, own });
export const selectedObjects = () => state.selected.map((index) => state.world.objects[index]);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

// The selection goes with each step, since its indices mean nothing in another world.
const step = () => ({ ...scene(), selected: state.selected, caption: state.caption });

export function subscribe(listener) {
  listeners.push(listener);
  listener();
}

// Draws now, and again whenever what `derive` gives has changed.
export function view(derive, draw) {
  let drawn = Symbol("nothing");
  subscribe(() => {
    const derived = derive();
    if (same(derived, drawn)) return;
    drawn = derived;
    draw(derived);
  });
}

// A change that undo passes over.
export function update(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener());
}

export const updateIn = (field, changes) => update({ [field]: { ...state[field], ...changes } });

// A change to the scene. Those of one gesture make one step, and one that alters nothing makes none.
export function edit(changes, inGesture = false) {
  if (same(scene({ ...state, ...changes }), scene())) return update(changes);
  if (!(inGesture && state.inGesture)) past.push(step());
  future.length = 0;
  update({ ...changes, inGesture });
}

export const editWorld = (world) => edit({ world, selected: [] });

// Ends the rewriting of a caption. One that now says something else is wanted true, as a new one is.
export function keepEdit(text = state.drafts.editing.trim()) {
  const { editing, captions } = state;
  if (editing === null) return;
  const isNew = text && text !== captions[editing].text;
  edit({ captions: isNew ? captions.with(editing, { text, wanted: "true" }) : captions, editing: null });
}

export function editScene(changes) {
  keepEdit();
  edit({ own: undefined, file: null, ...changes, selected: [], caption: 0, visits: state.visits + 1 });
}

// A scene with no history behind it.
export function begin(changes) {
  past.length = future.length = 0;
  update({ ...changes, selected: [], caption: 0, editing: null });
}

function travel(from, to) {
  if (!from.length) return;
  to.push(step());
  update({ ...from.pop(), editing: null, inGesture: false });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

for (const end of ["pointerdown", "pointerup", "touchend", "keyup", "focusout"]) {
  addEventListener(end, () => state.inGesture && update({ inGesture: false }));
}
