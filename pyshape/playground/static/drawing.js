// Shapes as SVG, in a frame of 100 by 100.

import { vocabulary } from "./api.js";
import { svg } from "./dom.js";

const named = (entries, name) => entries.find((entry) => entry.name === name);

export function cssColor(name, shade = 0) {
  const mixed = (channel) => 255 * (channel * (1 - Math.abs(shade)) + Math.max(shade, 0));
  return `rgb(${named(vocabulary.colors, name).rgb.map(mixed).join(" ")})`;
}

export const placement = (item) => `translate(${100 * item.x} ${100 * item.y}) rotate(${item.rotation})`;

export function outline(item, attributes, padding = 0) {
  const [width, height] = [100 * item.width + padding, 100 * item.height + padding];
  const points = named(vocabulary.shapes, item.shape).points.map(([x, y]) => `${x * width},${y * height}`);
  return svg("polygon", { points: points.join(" "), transform: placement(item), ...attributes });
}

export const painted = (item, attributes = {}) =>
  outline(item, { fill: cssColor(item.color, item.shade), ...attributes });

export const thumbnail = (world) =>
  svg("svg", { viewBox: "0 0 100 100" },
    svg("rect", { width: 100, height: 100, fill: cssColor(world.background) }),
    ...world.objects.map((item) => painted(item)));
