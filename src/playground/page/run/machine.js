// A run at one step: what has just happened, the configuration, and the moves that are possible.

import { chips } from "../chips.js";
import { colourOf, explain, h, prose } from "../dom.js";
import { language } from "../state.js";
import { around, bounds, printedBy } from "./course.js";

/** @import { Child } from "../dom.js" */
/** @import { Configuration, Move, Moves, Step, Trace, Variable, Work } from "../types.js" */

/** A list with more rows than this scrolls, and says so. */
const ROWS_IN_VIEW = 8;

let wantsRules = false;

/**
 * What the step that leads to a place did, and by which rule.
 * @param {Trace} trace
 * @param {number} place
 */
export function account(trace, place) {
  const { before: step, after: next } = around(trace, place);
  if (!step) {
    const hint = h("p", "muted", "Press ", h("kbd", "", "→"), " to step, or click anywhere in the timeline.");
    return [h("p", "sentence", place === 0 ? "Nothing has run yet" : `After step ${place}`), hint];
  }
  const ahead = next && next.moves > 1 ? [`a choice of ${next.moves} moves is next`] : [];
  const facts = [`step ${place}`, `t = ${step.when}`, ...particulars(step), ...ahead].join(" · ");
  const printed = printedBy(trace, place);
  return [
    h("div", "row", h("p", "sentence", sentence(step, trace)), h("span", "muted", facts)),
    step.text.endsWith("…") && events(step),
    (place === bounds(trace).last && !trace.has_more && lastWord(trace)) || rule(trace, step),
    printed && h("div", "so-far", h("span", "label", "Printed so far"), h("code", "printed", printed)),
  ];
}

/**
 * All that a step did, when its sentence has no room for that.
 * @param {Step} step
 */
function events(step) {
  const told = step.events.filter(({ kind }) => kind !== "rule");
  const rows = told.map(({ text, line }) => h("li", "", text, line !== null && h("span", "label", ` · line ${line}`)));
  return h("ol", "events", ...rows);
}

/**
 * The rule of a step, for those who ask. Real code runs on a library, whose steps the rules do not explain.
 * @param {Trace} trace
 * @param {Step} step
 */
function rule({ rules }, step) {
  if (language().real) return null;
  const about = h("p", "", h("code", "", step.rule), ": ", ...prose(rules[step.rule] ?? ""));
  const details = h("details", { className: "muted", open: wantsRules }, h("summary", "", "The model's rule"), about);
  details.ontoggle = () => (wantsRules = details.open);
  return details;
}

/** @param {Trace} trace */
function lastWord({ outcome, goes_on: goesOn }) {
  if (outcome?.kind === "forever") return h("p", "bad", "The run goes on like this for ever.");
  if (goesOn) return h("p", "unsure", "The run goes on, but following it has reached a limit.");
  if (outcome?.kind === "deadlock") return h("p", "bad", "The run hangs here: nothing is left that could wake a task.");
  return outcome?.problem && explain(outcome.problem);
}

/**
 * A step's sentence, with its subject in that task's colour.
 * @param {Step} step
 * @param {Trace} trace
 */
function sentence({ text, task }, trace) {
  const name = task === null ? "" : (trace.tasks[task]?.name ?? "");
  if (!name || !text.startsWith(`${name} `)) return text;
  return h("span", "", h("span", `named ${colourOf(task)}`, name), text.slice(name.length));
}

/** @param {Step} step */
function particulars({ thread, line }) {
  const where = thread === "root" || thread === "timer" ? `${thread} thread` : thread;
  return [!language().real && where, line && `line ${line}`].filter(Boolean);
}

/**
 * The tasks, what is queued, the timers, the threads and the variables.
 * @param {Trace} trace
 * @param {Configuration} configuration
 */
export function machine(trace, { tasks, queue, timers, threads, store, stack, ...node }) {
  const work = (/** @type {Work} */ { task, text }) =>
    h("span", task === null ? "muted" : `named ${colourOf(task)}`, text);
  const jobs = (/** @type {Work[]} */ all = []) => all.map((own) => [work(own)]);
  const named = (/** @type {number} */ task) => work({ task, text: trace.tasks[task].name });
  const variable = (/** @type {Variable} */ { name, value }) => `${name} = ${value}`;
  const above = (/** @type {Work[]} */ calls) => calls.flatMap((own, index) => [index > 0 && " › ", work(own)]);
  const locals = (/** @type {Variable[]} */ variables) => h("code", "muted", variables.map(variable).join(", "));
  const scheduling = stack
    ? {
        "Call stack": stack.map((name) => [name || "(anonymous)"]),
        "Next ticks": jobs(node.next_ticks),
        Microtasks: jobs(node.microtasks),
        Immediates: jobs(node.immediates),
      }
    : {
        "Ready queue": jobs(queue),
        Threads: threads.map(({ thread, work: calls }) => [h("span", "muted", `${thread} `), ...above(calls)]),
      };
  const states = tasks.map(({ task, text, variables }) => [named(task), ` ${text} `, locals(variables)]);
  const panels = {
    Timers: timers.map((timer) => [work(timer), h("span", "muted", ` at\u00a0${timer.when}`)]),
    ...scheduling,
    Variables: store.map((own) => [h("code", "", variable(own))]),
  };
  return [panel("Tasks", states), h("div", "", ...Object.entries(panels).map(([title, rows]) => panel(title, rows)))];
}

/**
 * @param {string} title
 * @param {Child[][]} rows
 */
function panel(title, rows) {
  const isLong = rows.length > ROWS_IN_VIEW;
  const list = h("ul", isLong ? "long" : "", ...rows.map((row) => h("li", "", ...row)));
  return h("section", { ariaLabel: title }, h("h3", "", title, isLong && ` (${rows.length}; scroll for all)`), list);
}

/**
 * The moves at a choice, each with the outcomes that it leaves possible.
 * @param {Trace} trace
 * @param {Moves} answer
 * @param {Step} taken the step that this run takes there
 * @param {(move: Move) => void} take
 */
export function choices(trace, { moves, only_to_come: isOnlyToCome }, taken, take) {
  const entry = (/** @type {Move} */ move) => {
    const button = h(
      "button",
      { ariaPressed: String(move.pick === taken.pick), onclick: () => take(move) },
      h("kbd", "", String(move.pick + 1)),
      h("span", "", sentence(move, trace), " ", h("span", "label", particulars(move).join(" · "))),
    );
    const reachable = chips(`move ${move.pick}`, move.reachable);
    if (!move.complete) reachable.append(h("span", "unsure", "perhaps more"));
    return h("li", "move", button, reachable);
  };
  const cut = moves.length < taken.moves ? `, of which these are the first ${moves.length}` : "";
  const after = isOnlyToCome ? "what can still be printed after it" : "the outcomes that it leaves open";
  const heading = `${taken.moves} moves are possible next${cut}. Each is shown with ${after}; pick one.`;
  return [h("h3", "", heading), h("ol", moves.length > ROWS_IN_VIEW ? "long" : "", ...moves.map(entry))];
}
