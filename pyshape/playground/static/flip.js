// Flip: the fewest edits that reverse the selected caption's verdict.

import { ask } from "./api.js";
import { task } from "./asking.js";
import { byId } from "./dom.js";
import { outcomeOf, selectedText, statement } from "./answers.js";
import { editWorld, state, view } from "./state.js";
import { sentence, showResult } from "./wording.js";

let seed = 0;

const target = () => (outcomeOf(selectedText())?.verdict === "true" ? "false" : "true");

export const flipping = task(
  "flip",
  () => [state.world, state.reading, selectedText()],
  () => ask("flip", { ...statement(), to: target(), seed: seed++ }),
  ({ world }) => editWorld(world),
);

byId("flip").onclick = () => flipping.start();

view(() => [target(), !statement() || Boolean(state.world.fixed)], ([verdict, isOff]) => {
  byId("flip-target").textContent = verdict;
  byId("flip").disabled = isOff;
});

view(flipping.result, (result) => showResult(byId("flipped"), result, ({ sentences, minimal }) => {
  const remark = minimal ? "no fewer edits would do" : "fewer edits may do";
  return [...sentences, ...(sentences.length > 1 ? [remark] : [])].map(sentence).join(" ");
}));
