// The field for a new caption, with the grammar's completions and the place of a mistake.

import { ask, following, vocabulary } from "./api.js";
import { byId, html, report } from "./dom.js";
import { commit, state } from "./state.js";

const field = byId("text");

export function withMark(text, position) {
  const [word] = text.slice(position).match(/^\S*/);
  return [text.slice(0, position), html("mark", {}, word || "  "), text.slice(position + word.length)];
}

function showMistake(text, mistake) {
  byId("underlay").replaceChildren(...(mistake ? withMark(text, mistake.position) : []));
  byId("underlay").scrollLeft = field.scrollLeft;
  byId("mistake").textContent = mistake?.message ?? "";
}

function offer(text, completion) {
  const take = () => {
    field.value = `${text.slice(0, completion.start)}${completion.phrase} `;
    field.focus();
    update();
  };
  // Keeping the focus in the field keeps the offers on the page until the click lands.
  return html("button", { type: "button", onclick: take, onmousedown: (e) => e.preventDefault() }, completion.phrase);
}

const update = following(
  "completions",
  () => (field.value || document.activeElement === field ? { caption: field.value } : null),
  (answer, question) => {
    const completions = answer?.completions ?? [];
    byId("completions").replaceChildren(...completions.map((c) => offer(question.caption, c)));
    // What can still be completed is no mistake yet.
    showMistake(question?.caption, completions.length ? null : answer?.mistake);
  },
);

field.addEventListener("input", update);
field.addEventListener("focus", update);
field.addEventListener("scroll", () => (byId("underlay").scrollLeft = field.scrollLeft));
field.addEventListener("keydown", (event) => {
  const first = byId("completions").firstChild;
  if (event.key === "Tab" && !event.shiftKey && first && /\S$/.test(field.value)) {
    event.preventDefault();
    first.click();
  }
});

byId("typing").onsubmit = async (event) => {
  event.preventDefault();
  const text = field.value;
  try {
    const { mistake } = await ask("completions", { caption: text });
    if (mistake) return showMistake(text, mistake);
    if (state.captions.length >= vocabulary.maxCaptions) {
      throw new Error(`The playground holds up to ${vocabulary.maxCaptions} captions.`);
    }
  } catch (error) {
    return report(error.message, true);
  }
  state.caption = state.captions.push({ text: text.trim(), wanted: "true" }) - 1;
  field.value = "";
  field.blur();
  update();
  commit();
};
