// A field for a caption, with the words that could come next or could mend a mistake.

import { ask } from "./api.js";
import { follow, task } from "./asking.js";
import { button, fill, html } from "./dom.js";
import { state, updateIn, view } from "./state.js";
import { vocabulary } from "./vocabulary.js";
import { capitalized, sentence, slice, withMarks } from "./wording.js";

// `name` is its key in `state.drafts`. `take` gets a text that can be read, and may throw to refuse it.
export function captionField(name, { label, placeholder = "", action, take, leave }) {
  const draft = () => state.drafts[name];
  const write = (text) => updateIn("drafts", { [name]: text });
  const isTooLong = () => draft().length > vocabulary.maxCaptionLength;
  const asking = (caption) => ({ caption, world: state.world.fixed && state.world }); // its domain has its own words
  const reading = follow(name, "completions", () => (isTooLong() ? null : asking(draft())), () => "any text");
  const fresh = () => (reading().question?.caption === draft() ? reading().answer : null);

  // What is typed while the server reads the text is kept, as the start of the next one.
  const submitting = task(name, () => "any text", async (text) => {
    const { kind, mistake } = await ask("completions", asking(text));
    if (kind === "mistake") return { text, problem: mistake.problem };
    take(text.trim());
    write(draft().startsWith(text) ? draft().slice(text.length) : draft());
    return {};
  });

  const input = html("textarea", {
    rows: 1,
    placeholder,
    spellcheck: false,
    autocapitalize: "off",
    enterkeyhint: "done",
    role: "combobox",
    "aria-label": label,
    "aria-expanded": true,
    "aria-controls": `${name}-offers`,
    "aria-describedby": `${name}-note`,
  });
  const mirror = html("div", { class: "mirror", "aria-hidden": true }); // it sets the height, and bears the marks
  const note = html("p", { id: `${name}-note`, class: "note", role: "status" });
  const offers = html("div", { id: `${name}-offers`, class: "offers", role: "listbox", tabindex: -1, "aria-label": "Words" });
  const help = html("div", { class: "help" }, note, offers);
  const active = () => offers.querySelector("[aria-selected=true]");

  function splice(before, phrase, after) {
    const head = `${before}${/[^\s(]$/.test(before) ? " " : ""}${phrase}${/^[,.;?]/.test(after) ? "" : " "}`;
    submitting.dismiss();
    write(head + after.trimStart());
    input.focus();
    input.setSelectionRange(head.length, head.length);
  }

  function offer({ start, end, phrase }, index) {
    const onclick = () => fresh() && splice(slice(draft(), 0, start), phrase, slice(draft(), end));
    const onmousedown = (event) => event.preventDefault(); // the focus stays in the field
    return button({ id: `${name}-offer-${index}`, role: "option", tabindex: -1, onclick, onmousedown }, phrase);
  }

  function activate(option) {
    active()?.removeAttribute("aria-selected");
    option?.setAttribute("aria-selected", true);
    option?.scrollIntoView({ block: "nearest", inline: "nearest" });
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  function submit() {
    input.focus();
    if (draft().trim() && !isTooLong()) submitting.start(draft());
  }

  function finishesWord() {
    const { offers: [first] = [], wrong } = fresh() ?? {};
    return first && !wrong && /\S$/.test(draft()) && first.start < first.end;
  }

  // The line under the field, and whether it tells of a fault.
  function remark() {
    const { value, error } = submitting.result();
    const { kind, wrong, mistake, meaning, offers: found } = reading().answer ?? {};
    if (isTooLong()) return [`This has ${draft().length} characters, and the limit is ${vocabulary.maxCaptionLength}. Split it.`, true];
    if (error) return [sentence(error), true];
    if (!draft().trim() || !kind) return [found ? "Type, or begin with one of these:" : "", false];
    if (wrong) return [sentence(mistake.problem) + (found.length ? " These could come there:" : ""), true];
    if (value?.text === draft()) return [sentence(value.problem), true];
    if (kind === "question") return ["A question. Press Enter for its answer.", false];
    return [mistake ? "" : capitalized(`taken to mean: ${meaning}`), false];
  }

  input.oninput = () => {
    if (!submitting.result().busy) submitting.dismiss();
    write(input.value);
  };

  input.onkeydown = (event) => {
    if (event.isComposing) return;
    const isAtEnd = input.selectionEnd === draft().length;
    if (event.key === "Enter") active() ? active().click() : submit();
    else if (event.key === "Escape") active() ? activate(null) : leave();
    else if (event.key === "ArrowDown" && (active() || isAtEnd)) activate(active()?.nextSibling ?? offers.firstChild);
    else if (event.key === "ArrowUp" && active()) activate(active().previousSibling);
    else if (event.key === "Tab" && !event.shiftKey && (active() || finishesWord())) (active() ?? offers.firstChild).click();
    else return;
    event.preventDefault();
  };

  view(draft, (text) => {
    if (input.value !== text) input.value = text;
    activate(null);
  });
  view(() => [draft(), fresh()?.wrong], ([text, wrong]) => fill(mirror, ...withMarks(text, wrong ? [wrong] : []), " "));
  view(() => reading().answer?.offers ?? [], (found) => fill(offers, ...found.map(offer)).scrollTo(0, 0));
  view(remark, ([text, isFault]) => {
    note.textContent = text;
    note.classList.toggle("error", isFault);
    if (document.activeElement === input) help.scrollIntoView({ block: "nearest" });
  });

  const element = html("div", { class: "field" },
    html("div", { class: "entry" },
      html("div", { class: "grown" }, mirror, input),
      button({ class: "primary", onclick: submit }, action)),
    help);
  const insert = (phrase) => splice(draft().slice(0, input.selectionStart), phrase, draft().slice(input.selectionEnd));
  return { element, input, insert };
}
