// The server's shapes, colours, words and limits. Modules that need them wait for them.

import { askPatiently } from "./api.js";

export const vocabulary = await askPatiently("vocabulary");

// An unknown shape is drawn as the first, a square, is.
export const shapeNamed = (name) => vocabulary.shapes.find((shape) => shape.name === name) ?? vocabulary.shapes[0];
const fromHex = (name) => ({ name, rgb: name.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255), hiddenOn: [] });

export const colorNamed = (name) =>
  name.startsWith("#") ? fromHex(name) : vocabulary.colors.find((color) => color.name === name);
