// Says so whenever anything in the view is not the answer to the latest question.

import { byId, explain, fill, h } from "./dom.js";

/** @import { Problem } from "./types.js" */

const NO_ANSWER = "There is no answer for this program. The reason is under the editor.";

const panel = byId("view", HTMLDivElement);
const progress = byId("progress", HTMLParagraphElement);
const obstacle = byId("obstacle", HTMLDivElement);

new MutationObserver(showProgress).observe(panel, {
  subtree: true,
  childList: true,
  attributeFilter: ["aria-busy", "hidden", "inert"],
});

/**
 * @param {boolean} isStale whether the whole view is that of an earlier program
 * @param {Problem} [problem] what keeps it so
 */
export function showFreshness(isStale, problem) {
  panel.inert = isStale;
  obstacle.hidden = !(isStale && problem);
  const cause = problem?.retry ? explain(problem) : h("p", "bad", NO_ANSWER);
  fill(obstacle, cause, hasResults(panel) && h("p", "muted", "Out of date: what is below is for an earlier program."));
  showProgress();
}

function showProgress() {
  const busy = [...panel.querySelectorAll("[aria-busy=true]")].filter((part) => part.checkVisibility());
  const stale = panel.inert ? [panel] : busy;
  progress.hidden = stale.length === 0 || !obstacle.hidden;
  const words = stale.some(hasResults) ? "Out of date. Working on the new answer…" : "Working…";
  // A screen reader says it each time that it is set.
  if (progress.textContent !== words) progress.textContent = words;
}

/** @param {Element} part */
function hasResults(part) {
  return Boolean(part.querySelector(".chip, .picture, .verdict, pre"));
}
