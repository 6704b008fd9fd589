// Worlds as SVG, in a frame of 100 by 100.

import { svg } from "./dom.js";
import { colorNamed, shapeNamed, vocabulary } from "./vocabulary.js";

function css(rgb, shade = 0) {
  const mixed = (channel) => 255 * (channel * (1 - Math.abs(shade)) + Math.max(shade, 0));
  return `rgb(${rgb.map(mixed).join(" ")})`;
}

export const cssColor = (name, shade) => css(colorNamed(name).rgb, shade);
export const isDark = (world) => !world.boxes && Math.max(...colorNamed(world.background).rgb) < 0.3;
export const placement = (item) => `translate(${100 * item.x} ${100 * item.y}) rotate(${item.rotation ?? 0})`;

// A box has no shape of its own, and is drawn as a square is.
export function outline(item, attributes = {}, padding = 0) {
  const [width, height] = [100 * item.width + 2 * padding, 100 * item.height + 2 * padding];
  const points = shapeNamed(item.shape ?? "square").points.map(([x, y]) => `${x * width},${y * height}`);
  return svg("polygon", { points: points.join(" "), transform: placement(item), ...attributes });
}

// A line over a casing of another colour, so that it shows on any background.
export const cased = (kind, line) => svg("g", { class: `mark ${kind}` }, line.cloneNode(), line);

// A hollow shape is a line along the middle of what the server paints, and can be grabbed anywhere.
export function painted(item, attributes = {}) {
  const [color, { hole }] = [cssColor(item.rgb ?? item.color, item.shade), shapeNamed(item.shape)];
  if (!hole && !item.outlined) return outline(item, { class: "shape", fill: color, ...attributes });
  const breadth = 100 * Math.min(item.width, item.height);
  const strokeWidth = item.outlined ? Math.min(1.6, 0.08 * breadth) : (breadth * (1 - hole)) / 2;
  const line = outline(item, { class: "shape", fill: "transparent", ...attributes }, -strokeWidth / 2);
  Object.assign(line.style, { stroke: color, strokeWidth, vectorEffect: "none" });
  return line;
}

export const ground = (world) => [
  svg("rect", { width: 100, height: 100, fill: cssColor(world.background) }),
  ...(world.boxes ?? []).map((box) => outline(box, { class: "box", fill: css(vocabulary.boxRgb) })),
];

export const thumbnail = (world) =>
  svg("svg", { class: "thumbnail", viewBox: "0 0 100 100", "aria-hidden": true },
    ...ground(world), ...world.objects.map((item) => painted(item)),
    world.fixed && svg("path", { d: "M15 45h35v40H15zM45 20h40v50H45z", fill: "none", stroke: "#6965db", "stroke-width": 6 }));
