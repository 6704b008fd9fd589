// Questions to the server, which computes all truth.

import { report } from "./dom.js";

export async function send(route, body) {
  const response = await fetch(`api/${route}`, { method: "POST", body }).catch(() => {
    throw new Error("The server does not answer. Is pyshape serve still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const ask = async (route, question) => (await send(route, JSON.stringify(question))).json();

// Keeps a view up to date. `question` gives what to ask, or null to clear the view. One request
// is under way at a time, so a drag never builds a queue, and the last answer is for the last state.
export function following(route, question, show) {
  let answered;
  let busy = false;
  return async function update() {
    const current = question();
    const key = JSON.stringify(current);
    if (busy || key === answered) return;
    busy = true;
    try {
      show(current && (await ask(route, current)), current);
    } catch (error) {
      show(null, current);
      report(error.message, true);
    }
    answered = key;
    busy = false;
    update();
  };
}

export const vocabulary = await (await fetch("api/vocabulary")).json();
