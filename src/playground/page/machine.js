// A run at one step: what has just happened, the configuration, and the moves that are possible.

import { chips } from "./chips.js";
import { colourOf, h, prose } from "./dom.js";

/** @import { Configuration, Move, Step, Trace, Variable, Work } from "./types.js" */

/**
 * What the last of so many steps did, and by which rule.
 * @param {Trace} trace
 * @param {number} steps
 */
export function account(trace, steps) {
  const step = trace.steps[steps - 1];
  if (!step) {
    const hint = h("p", "muted", "Press ", h("kbd", "", "→"), " to step, or click anywhere in the timeline.");
    return [h("p", "sentence", "Nothing has run yet"), hint];
  }
  const events = trace.steps.slice(0, steps).flatMap((own) => own.events);
  const printed = events.map(({ output }) => output ?? "").join("");
  const isLast = steps === trace.steps.length;
  const headline = h(
    "div",
    "row",
    h("p", "sentence", sentence(step, trace)),
    h("span", "muted", [`step ${steps}`, `t = ${step.time}`, ...particulars(step)].join(" · ")),
    printed && h("span", "label push", "printed"),
    printed && h("code", "printed", printed),
  );
  if (isLast && trace.fault) return [headline, h("p", "bad", ...prose(`Fault: ${trace.fault.message}`))];
  if (isLast && trace.goes_on) return [headline, h("p", "unsure", "The run goes on past the steps that are shown.")];
  return [headline, h("p", "muted", h("code", "", step.rule), ": ", ...prose(trace.rules[step.rule] ?? ""))];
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
  return [thread === "root" || thread === "timer" ? `${thread} thread` : thread, line && `line ${line}`].filter(
    Boolean,
  );
}

/**
 * The tasks, and then Q, T, P and σ.
 * @param {Trace} trace
 * @param {Configuration} configuration
 */
export function machine(trace, { tasks, queue, timers, threads, store }) {
  const work = (/** @type {Work} */ { task, text }) =>
    h("span", task === null ? "muted" : `named ${colourOf(task)}`, text);
  const named = (/** @type {number} */ task) => work({ task, text: trace.tasks[task].name });
  const variable = (/** @type {Variable} */ { name, value }) => `${name} = ${value}`;
  const above = (/** @type {Work[]} */ stack) => stack.flatMap((own, index) => [index > 0 && " › ", work(own)]);
  const locals = (/** @type {Variable[]} */ variables) => h("code", "muted", variables.map(variable).join(", "));
  const panels = {
    Tasks: tasks.map(({ task, text, variables }) => [named(task), ` ${text} `, locals(variables)]),
    "Ready queue": queue.map((own) => [work(own)]),
    Timers: timers.map((timer) => [work(timer), h("span", "muted", ` at\u00a0${timer.due}`)]),
    Threads: threads.map(({ thread, work: stack }) => [h("span", "muted", `${thread} `), ...above(stack)]),
    Store: store.map((own) => [h("code", "", variable(own))]),
  };
  return Object.entries(panels).map(([title, rows]) =>
    h("section", { ariaLabel: title }, h("h3", "", title), h("ul", "", ...rows.map((row) => h("li", "", ...row)))),
  );
}

/**
 * The moves at a choice, each with the outcomes that it leaves possible.
 * @param {Trace} trace
 * @param {Move[]} moves
 * @param {Step} taken the step that this run takes there
 * @param {(move: Move) => void} take
 */
export function choices(trace, moves, taken, take) {
  const button = (/** @type {Move} */ move) => {
    const reachable = chips(move.reachable);
    if (!move.complete) reachable.append(h("span", "unsure", "perhaps more"));
    return h(
      "button",
      { className: "move", ariaPressed: String(move.pick === taken.pick), onclick: () => take(move) },
      h("kbd", "", String(move.pick + 1)),
      h("span", "", sentence(move, trace), " ", h("span", "label", particulars(move).join(" · "))),
      reachable,
    );
  };
  const heading = `${taken.moves} moves are possible next. Each leaves these outcomes open:`;
  return [h("h3", "", heading), h("ol", "", ...moves.map((move) => h("li", "", button(move))))];
}
