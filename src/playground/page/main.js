// Puts the page together: the controls change the state, and everything else follows the state.

import { listLimit } from "./chips.js";
import { setUpControls, showControls } from "./controls.js";
import { byId } from "./dom.js";
import { faultsIn, fromFindings, fromProblem, showRemarks } from "./editor/remarks.js";
import { showMarks, showProgram } from "./editor/sheet.js";
import { setUpTyping } from "./editor/typing.js";
import { showFreshness } from "./freshness.js";
import { Inquiry } from "./inquiry.js";
import { setUpKeys } from "./keys.js";
import { language, onChange, state, subject, turnTo } from "./state.js";
import { setUpTabs, showTabs } from "./tabs.js";
import { codeView } from "./views/code.js";
import { designView } from "./views/design.js";
import { findingsView } from "./views/findings.js";
import { helpView } from "./views/help.js";
import { outcomesView } from "./views/outcomes.js";
import { whyView } from "./views/why.js";

/** @import { Comparison, Findings, Problem, View } from "./types.js" */

/** What is known of the program so far. @type {{comparison?: Comparison, problem?: Problem, found?: Findings}} */
let known = {};
let knownOf = "";

const outcomes = outcomesView();
const findings = findingsView((found) => learn({ found }));
/** @type {Record<string, View>} */
const views = { outcomes, why: whyView(), design: designView(), findings, code: codeView(), help: helpView() };
const panel = byId("view", HTMLDivElement);

// Whatever the view, this is what finds the errors in the program.
const comparing = new Inquiry(
  "compare",
  outcomes.table,
  (/** @type {Comparison} */ comparison, final) => {
    outcomes.receive(comparison, final);
    learn({ comparison, problem: undefined });
  },
  (problem) => learn({ comparison: undefined, problem }),
);

/** @param {typeof known} news */
function learn(news) {
  const { comparison, problem, found } = Object.assign(known, news);
  showRemarks([
    ...(problem && !problem.retry ? [fromProblem(problem)] : []),
    ...(comparison ? faultsIn(comparison) : []),
    ...(comparison?.remark ? [{ ...fromProblem(comparison.remark), isGrave: false }] : []),
    ...(found ? fromFindings(found) : []),
  ]);
  render();
}

function render() {
  const offered = Object.keys(views).filter((name) => !(views[name].needsPseudocode && language().real));
  if (!offered.includes(state.view)) return turnTo("outcomes");
  const [view, asked] = [views[state.view], JSON.stringify(subject())];
  if (asked !== knownOf || panel.firstChild !== view.element) showMarks([]);
  if (asked !== knownOf) [known, knownOf] = [{}, asked];
  if (panel.firstChild !== view.element) panel.replaceChildren(view.element);
  showProgram();
  showControls();
  showTabs(offered, known.found);

  comparing.ask({ ...subject(), limit: listLimit() });
  const isRead = Boolean(known.comparison);
  // Findings are marked in the editor, so they are sought in every view, unless that would slow a long search.
  findings.seek(isRead && (view === findings || Boolean(known.comparison?.complete)));
  const canShow = isRead || Boolean(view.needsNoProgram);
  for (const other of Object.values(views)) if (other !== view || !canShow) other.hide();
  if (canShow) view.show();
  byId("remarks", HTMLElement).classList.toggle("stale", !isRead && !(known.problem && !known.problem.retry));
  showFreshness(!canShow, comparing.isCurrent ? known.problem : undefined);
}

setUpTabs(views);
setUpControls();
setUpTyping();
setUpKeys();
onChange(render);
render();
