// The list of captions with their verdicts: adding, rewriting, removing, and the reading.

import { button, byId, fill, html, iconButton, press } from "./dom.js";
import { outcomeOf, selectedText, verdicts } from "./answers.js";
import { captionField } from "./field.js";
import { edit, keepEdit, same, state, update, view } from "./state.js";
import { vocabulary } from "./vocabulary.js";
import { badge, sentence, withMarks } from "./wording.js";

const READINGS = {
  strict: "A close call is ambiguous.",
  everyday: "It goes by how things look.",
};

const rows = () => [...byId("captions").children];
const texts = () => state.captions.map(({ text }) => text);

function add(text) {
  if (texts().includes(text)) return update({ caption: texts().indexOf(text) });
  if (state.captions.length >= vocabulary.maxCaptions) {
    throw new Error(`the playground holds up to ${vocabulary.maxCaptions} captions`);
  }
  edit({ captions: [...state.captions, { text, wanted: "true" }], caption: state.captions.length });
  rows().at(-1).scrollIntoView({ block: "nearest" });
}

function remove(index) {
  keepEdit();
  const captions = state.captions.toSpliced(index, 1);
  const caption = Math.max(0, Math.min(state.caption - (index < state.caption), captions.length - 1));
  edit({ captions, caption, editing: null });
  (rows()[Math.min(index, captions.length - 1)]?.firstChild ?? adding.input).focus();
}

function startEditing(index) {
  keepEdit();
  update({ editing: index, caption: index, drafts: { ...state.drafts, editing: texts()[index] } });
  editing.input.focus();
}

function stopEditing(text = texts()[state.editing]) {
  const index = state.editing;
  if (index === null) return;
  keepEdit(text);
  rows()[index].firstChild.focus();
}

const adding = captionField("adding", {
  label: "New caption",
  placeholder: "A caption or a question",
  action: "Add",
  take: add,
  leave: () => byId("canvas").focus(),
});
const editing = captionField("editing", { label: "Caption", action: "Save", take: stopEditing, leave: stopEditing });

function row(text, index) {
  if (index === state.editing) {
    return html("li", { class: "editing" }, editing.element, iconButton("close", "Cancel (Esc)", () => stopEditing()));
  }
  const choose = () => update({ caption: index });
  return html("li", { onclick: (event) => event.target.closest(".quiet") || choose() },
    button({ class: "status", title: "Explain this caption", "aria-describedby": `caption-${index}` }),
    html("span", { id: `caption-${index}`, class: "text", ondblclick: () => startEditing(index) }),
    iconButton("edit", "Edit caption", () => startEditing(index)),
    iconButton("close", "Remove caption", () => remove(index)));
}

// The kind of a caption's badge, and its label.
function status(text) {
  const outcome = outcomeOf(text);
  if (!outcome) return ["pending", state.offline ? "offline" : verdicts().error ? "error" : "…"];
  if (outcome.error) return ["pending", "error"];
  if (outcome.kind === "mistake") return ["pending", "unread"];
  if (outcome.kind === "question") return outcome.answer ? ["answer", outcome.answer] : ["ambiguous"];
  return [outcome.verdict + (outcome.mistake ? " partial" : ""), outcome.verdict];
}

const label = (text) => status(text).at(-1);

// Its marked spans, and its `former` label if the change of reading has altered that.
function remarks(text) {
  const { unread = [], false: wrong = [] } = outcomeOf(text) ?? {};
  const former = same(state.before?.world, state.world) && new Map(state.before.labels).get(text);
  return { unread, wrong, former: former !== label(text) && former };
}

function chooseReading(reading) {
  const before = { world: state.world, labels: texts().map((text) => [text, label(text)]) };
  if (reading !== state.reading) edit({ reading, before });
}

// Rows are built once and then changed in place, so that the focus and any marked text stay.
function viewInRows(derive, draw) {
  view(() => [texts(), state.editing, texts().map(derive)], ([all, , derived]) =>
    rows().forEach((each, index) => index === state.editing || draw(each, derived[index], all[index])));
}

view(() => [texts(), state.editing], ([all]) => fill(byId("captions"), ...all.map(row)));
viewInRows(status, (each, shown) => fill(each.firstChild, badge(...shown)));
viewInRows(remarks, (each, { unread, wrong, former }, text) => {
  const marks = withMarks(text, [...unread, ...wrong.map((span) => [...span, "false"])]);
  const notes = [unread.length > 0 && "partly read", former && `was ${former}`].filter(Boolean);
  fill(each.querySelector(".text"), ...marks, ...notes.map((note) => html("small", {}, note)));
  each.classList.toggle("changed", Boolean(former));
});
viewInRows((_, index) => index === state.caption, (each, isChosen) => (each.firstChild.ariaPressed = isChosen));

view(() => selectedText() && [selectedText(), status(selectedText())], (chosen) =>
  fill(byId("current"), ...(chosen ? [badge(...chosen[1]), html("span", {}, chosen[0])] : [])));

view(() => verdicts().error, (error) => fill(byId("captions-error"), error && sentence(error)));

view(() => state.reading, (reading) => {
  press(byId("readings"), reading);
  byId("reading-hint").textContent = READINGS[reading];
});

for (const choice of byId("readings").children) choice.onclick = () => chooseReading(choice.value);
fill(byId("adding"), adding.element);

fill(byId("words"), ...vocabulary.wordList.flatMap(({ heading, words }) => [
  html("dt", {}, heading),
  html("dd", {}, ...words.map((word) => button({ tabindex: -1, onclick: () => adding.insert(word) }, word))),
]));
