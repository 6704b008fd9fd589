// The list of captions, each with its verdict.

import { following } from "./api.js";
import { byId, html } from "./dom.js";
import { WANTED, commit, refresh, state, subscribe } from "./state.js";
import { withMark } from "./typing.js";

const results = new Map(); // by the caption's text
let drawn;

export const verdictBadge = (verdict) => html("span", { class: `verdict ${verdict}` }, verdict);
export const verdictOf = (text) => results.get(text)?.verdict;

// The selected caption's text, once it is known to be in the language.
export function selectedCaption() {
  const text = state.captions[state.caption]?.text;
  return [undefined, "unparsed"].includes(verdictOf(text)) ? null : text;
}

function row(caption, index) {
  const { verdict = "...", mistake } = results.get(caption.text) ?? {};
  const select = () => {
    state.caption = state.caption === index ? -1 : index;
    refresh();
  };
  const remove = () => {
    state.captions.splice(index, 1);
    if (state.caption >= index) state.caption = state.caption === index ? -1 : state.caption - 1;
    commit();
  };
  const want = (event) => {
    caption.wanted = event.target.value;
    commit();
  };
  const wanted = html("select", { title: "The verdict that Generate aims for", onchange: want },
    ...WANTED.map((value) => html("option", { value }, `want ${value}`)));
  wanted.value = caption.wanted;
  return html("li", { class: index === state.caption ? "selected" : "" },
    verdictBadge(verdict),
    html("button", { class: "text", title: mistake?.message ?? "", "aria-pressed": index === state.caption, onclick: select },
      ...(mistake ? withMark(caption.text, mistake.position) : [caption.text])),
    wanted,
    html("button", { "aria-label": "Remove the caption", onclick: remove }, "×"));
}

function draw() {
  const key = JSON.stringify([state.captions, state.caption, [...results]]);
  // After an undo the captions are new objects, which the rows must be bound to.
  if (key === drawn?.key && state.captions === drawn.captions) return;
  drawn = { key, captions: state.captions };
  byId("captions").replaceChildren(...state.captions.map(row));
}

subscribe(draw);
subscribe(following(
  "verdicts",
  () => ({ world: state.world, captions: state.captions.map(({ text }) => text) }),
  (answer, question) => {
    results.clear();
    answer?.results.forEach((result, index) => results.set(question.captions[index], result));
    refresh();
  },
));
