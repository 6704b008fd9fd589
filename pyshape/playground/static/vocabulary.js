// The server's shapes, colours, words and limits. Modules that need them wait for them.

import { askPatiently } from "./api.js";

export const vocabulary = await askPatiently("vocabulary");

export const shapeNamed = (name) => vocabulary.shapes.find((shape) => shape.name === name);
const fromHex = (name) => ({ name, rgb: name.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255), hiddenOn: [] });

export const colorNamed = (name) =>
  name.startsWith("#") ? fromHex(name) : vocabulary.colors.find((color) => color.name === name);
