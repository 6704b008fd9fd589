import "./actions.js";
import "./editor.js";
import "./insight.js";
import { report } from "./dom.js";
import { commit, restore } from "./state.js";

async function openAddress() {
  try {
    if (location.hash) await restore(location.hash);
  } catch (error) {
    report(`This link does not hold a scene: ${error.message}`, true);
  }
  commit();
}

addEventListener("hashchange", openAddress);
openAddress();
