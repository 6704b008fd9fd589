// Text and verdicts as the page shows them.

import { fill, html } from "./dom.js";

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capitalized(text) + (/[.?]$|\n/.test(text) ? "" : ".");
export const listed = (texts) => new Intl.ListFormat("en-GB").format(texts);
export const badge = (kind, label = kind) => html("span", { class: `verdict ${kind}` }, label);

// Python counts characters where JavaScript counts code units.
export const slice = (text, start, end) => [...text].slice(start, end).join("");

// A span is its start, its end, and perhaps the class of its mark. Of two that overlap, the first goes on top.
export function withMarks(text, spans) {
  let done = 0;
  const pieces = spans.toSorted((a, b) => a[0] - b[0]).flatMap(([start, end, kind = ""]) => {
    if (end <= done && start < done) return [];
    const [before, from] = [slice(text, done, start), Math.max(start, done)];
    done = end;
    return [before, html("mark", { class: kind }, slice(text, from, end))];
  });
  return [...pieces, slice(text, done)];
}

// The result of a task: that it runs, why it failed, or what `shown` makes of its value.
export function showResult(element, { busy, error, value }, shown) {
  element.classList.toggle("error", Boolean(error));
  fill(element, busy && "Searching…", error && sentence(error), value && shown(value));
  if (busy || error || value) element.scrollIntoView({ block: "nearest" });
}
