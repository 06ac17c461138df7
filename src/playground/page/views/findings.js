// What can go wrong: hangs, faults and what goes unnoticed, each with a run that shows it.

import { among, explain, fill, h, prose, status } from "../dom.js";
import { Player } from "../run/player.js";
import { Inquiry } from "../inquiry.js";
import { restart, state, subject } from "../state.js";

/** @import { Evidence, Finding, Findings, View } from "../types.js" */

const HOW_TO_FOLLOW = "Click a finding to follow a run that shows it, below.";
const WHAT_IS_NOT_FOUND = "A wrong output is no finding. Look for one under Outcomes, or assert what must hold.";

/**
 * @param {(found: Findings | undefined) => void} learn is told of each answer, whether or not the view is on show
 * @returns {View & {seek(isWanted: boolean): void}}
 */
export function findingsView(learn) {
  /** @type {Findings | undefined} */
  let found;
  let final = true;
  const list = h("section", { className: "stack", ariaLabel: "Findings" });
  const player = new Player("run");
  player.element.hidden = true;
  const inquiry = new Inquiry(
    "findings",
    list,
    (/** @type {Findings} */ answer, isFinal) => {
      [found, final] = [answer, isFinal];
      learn(found);
    },
    (problem) => {
      found = undefined;
      fill(list, explain(problem));
      learn(found);
    },
  );

  function show() {
    player.element.classList.toggle("stale", !inquiry.isCurrent);
    if (!inquiry.isCurrent) return player.hide();
    const chosen = found?.findings[Number(state.finding)] ?? found?.findings[0];
    const evidence = chosen?.runs.find(({ model }) => model === state.model) ?? chosen?.runs[0];
    player.element.hidden = !evidence?.schedule;
    if (!found) return;

    const cards = found.findings.map((own, index) => card(own, index, own === chosen ? evidence : undefined));
    const lead = h("p", "muted", cards.length > 0 ? HOW_TO_FOLLOW : WHAT_IS_NOT_FOUND);
    fill(list, h("div", "", h("h2", "verdict", headline(found)), lead), status(found, final), ...cards);
    if (!chosen || !evidence?.schedule) return;
    const pick = (/** @type {string} */ model) => restart({ model, finding: state.finding });
    const models = chosen.runs.map(({ model }) => model);
    player.linesAtStart = [evidence, ...evidence.tasks].map(({ line }) => line);
    const { model, workers, schedule } = evidence;
    player.show(workers ? { model, workers } : { model }, among(models, model, pick), { schedule });
  }

  return {
    title: "Findings",
    element: h("div", "", list, player.element),
    show,
    hide: () => player.hide(),
    seek(isWanted) {
      if (isWanted) inquiry.ask(subject());
      else inquiry.forget();
    },
  };
}

/**
 * @param {Finding} finding
 * @param {number} index
 * @param {Evidence} [evidence] the run on show, if it is one of this finding's
 */
function card({ grave, models, runs }, index, evidence) {
  const { message, line } = evidence ?? runs[0];
  const at = (/** @type {number | null} */ own) => h("span", "muted", own !== null && `Line ${own}`);
  const tasks = (evidence?.tasks ?? []).flatMap((task) => [at(task.line), h("span", "", ...prose(task.message))]);
  const what = h("strong", grave ? "bad" : "", ...prose(message));
  return h(
    "button",
    {
      className: "finding",
      ariaPressed: String(Boolean(evidence)),
      onclick: () => restart({ finding: String(index) }),
    },
    h("span", "pairs", at(line), h("span", "", what, " ", h("span", "label", models)), ...tasks),
  );
}

/** @param {Findings} found */
function headline({ findings, checked, complete }) {
  if (checked.length === 0) return "No runtime can run this";
  if (findings.length > 0) return "What can go wrong";
  return complete
    ? `No hang, no fault and nothing unnoticed, in ${checked.join(", ")}`
    : "Nothing has been found so far";
}
