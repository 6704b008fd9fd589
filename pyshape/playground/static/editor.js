// Editing the world: by pointer, by keyboard, and by the controls under it.

import { vocabulary } from "./api.js";
import { byId, html, report, svg } from "./dom.js";
import { cssColor, outline, painted, placement } from "./drawing.js";
import { commit, refresh, state, subscribe } from "./state.js";

const stage = byId("world");
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, low, high) => Math.round(1000 * Math.min(high, Math.max(low, value))) / 1000;
const selectedObjects = () => state.selected.map((index) => state.world.objects[index]);

function draw() {
  byId("stage").style.background = cssColor(state.world.background);
  byId("objects").replaceChildren(...state.world.objects.map((item, index) =>
    painted(item, { "data-index": index, "aria-label": `${item.color} ${item.shape}` })));
  byId("handles").replaceChildren(...selectedObjects().map(handles));
  byId("selection").disabled = !state.selected.length;
  byId("shade").value = selectedObjects()[0]?.shade ?? 0;
}

function handles(item) {
  const [x, y] = [50 * item.width + 2, 50 * item.height + 2];
  const frame = svg("rect", { class: "frame", x: -x, y: -y, width: 2 * x, height: 2 * y });
  const grips = [
    svg("rect", { class: "resize", "data-grip": "resize", x: x - 1.3, y: y - 1.3, width: 2.6, height: 2.6 }),
    svg("circle", { class: "rotate", "data-grip": "rotate", cy: -y - 3, r: 1.5 }),
  ];
  return svg("g", { transform: placement(item) }, frame, ...(state.selected.length === 1 ? grips : []));
}

function place(item, x, y) {
  Object.assign(item, { x: clamp(x, 0, 1), y: clamp(y, 0, 1) });
}

// Each takes an object, how it was when the drag began, and where the pointer was then and is now.
const DRAGS = {
  move: (item, was, from, to) => place(item, was.x + to.x - from.x, was.y + to.y - from.y),
  resize(item, was, from, to) {
    const reach = (point) => Math.hypot(point.x - was.x, point.y - was.y);
    item.width = clamp((was.width * reach(to)) / reach(from), 0.03, 1);
    item.height = clamp((was.height * item.width) / was.width, 0.005, 2);
  },
  rotate(item, was, from, to) {
    item.rotation = Math.round((Math.atan2(to.x - was.x, was.y - to.y) * 180) / Math.PI + 360) % 360;
  },
};

function pointer(event) {
  const box = stage.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}

function select(index, extend) {
  if (extend) {
    const others = state.selected.filter((other) => other !== index);
    state.selected = others.length < state.selected.length ? others : [...others, index];
  } else if (!state.selected.includes(index)) {
    state.selected = [index];
  }
}

stage.addEventListener("pointerdown", (down) => {
  const { index, grip } = down.target.dataset;
  if (index) select(Number(index), down.shiftKey);
  else if (!grip) state.selected = [];
  const from = pointer(down);
  const dragged = selectedObjects().map((item) => [item, { ...item }]);
  stage.setPointerCapture(down.pointerId);
  stage.onpointermove = (event) => {
    for (const [item, was] of dragged) DRAGS[grip ?? "move"](item, was, from, pointer(event));
    refresh();
  };
  stage.onlostpointercapture = () => {
    stage.onpointermove = null;
    commit();
  };
  refresh();
});

stage.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (step) {
    for (const item of selectedObjects()) place(item, item.x + step[0] / 100, item.y + step[1] / 100);
    commit();
  } else if (event.key === "Delete" || event.key === "Backspace") {
    remove();
  } else if (event.key === " " && state.world.objects.length) {
    state.selected = [((state.selected[0] ?? -1) + 1) % state.world.objects.length];
    refresh();
  } else {
    return;
  }
  event.preventDefault();
});

function add(shape) {
  const { objects } = state.world;
  if (objects.length >= vocabulary.maxObjects) {
    report(`The playground holds up to ${vocabulary.maxObjects} objects.`, true);
    return;
  }
  const spots = [0.5, 0.2, 0.8].flatMap((x) => [0.5, 0.2, 0.8].map((y) => ({ x, y })));
  const room = (spot) => Math.min(...objects.map((item) => Math.hypot(item.x - spot.x, item.y - spot.y)));
  const spot = spots.reduce((best, other) => (room(other) > room(best) ? other : best));
  const color = selectedObjects()[0]?.color ?? vocabulary.colors[0].name;
  const height = clamp(0.16 * shape.aspect, 0.005, 2);
  objects.push({ shape: shape.name, color, ...spot, width: 0.16, height, rotation: 0, shade: 0 });
  state.selected = [objects.length - 1];
  commit();
}

function remove() {
  state.world.objects = state.world.objects.filter((_, index) => !state.selected.includes(index));
  state.selected = [];
  commit();
}

// Moves the selection past its neighbours in the list: 1 is towards the front.
function reorder(direction) {
  const { objects } = state.world;
  const chosen = selectedObjects();
  for (const index of state.selected.toSorted((a, b) => direction * (b - a))) {
    const neighbour = objects[index + direction];
    if (neighbour && !chosen.includes(neighbour)) {
      [objects[index], objects[index + direction]] = [neighbour, objects[index]];
    }
  }
  state.selected = chosen.map((item) => objects.indexOf(item));
  commit();
}

function assign(fields) {
  for (const item of selectedObjects()) Object.assign(item, fields);
}

for (const shape of vocabulary.shapes) {
  const width = Math.min(1, 1 / shape.aspect);
  const icon = outline({ shape: shape.name, x: 0.5, y: 0.5, width, height: width * shape.aspect, rotation: 0 }, {});
  const label = `Add a ${shape.name}`.replace(/ a (?=[aeiou])/, " an ");
  byId("shapes").append(html("button", { title: label, "aria-label": label, onclick: () => add(shape) },
    svg("svg", { viewBox: "0 0 100 100" }, icon)));
}
for (const { name } of vocabulary.colors) {
  const recolor = () => {
    assign({ color: name });
    commit();
  };
  const swatch = html("button", { title: name, "aria-label": name, onclick: recolor });
  swatch.style.background = cssColor(name);
  byId("colors").append(swatch);
}
byId("shade").oninput = (event) => {
  assign({ shade: Number(event.target.value) });
  refresh();
};
byId("shade").onchange = commit;
byId("backward").onclick = () => reorder(-1);
byId("forward").onclick = () => reorder(1);
byId("remove").onclick = remove;
subscribe(draw);
