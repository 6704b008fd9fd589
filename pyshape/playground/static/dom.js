// Builds elements. Text only ever becomes text nodes, so users' words cannot become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("world").namespaceURI, tag), attributes, children);

export function report(message, failed = false) {
  byId("status").textContent = message;
  byId("status").classList.toggle("failed", failed);
}
