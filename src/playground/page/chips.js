// Outcomes, as things to read and to pick.

import { h } from "./dom.js";
import { state } from "./state.js";

/** @import { Completeness, Outcome, Outcomes, Run } from "./types.js" */
/** @typedef {{pick?: (run: Run) => void, chosen?: Outcome | null, more?: () => void, className?: string}} Options */

/**
 * @param {Outcome} outcome
 * @param {Options} [options]
 */
export function chip({ output, ending, label, remark, kind }, { pick, chosen } = {}) {
  const [className, parts] = [`chip ${kind}`, [label, remark && h("span", "remark", remark)]];
  if (!pick || output === null) return h("span", className, ...parts);
  const ariaPressed = String(chosen?.output === output && chosen.ending === ending);
  return h("button", { className, ariaPressed, onclick: () => pick({ output, ending }) }, ...parts);
}

/**
 * @param {Outcomes} outcomes
 * @param {Options} [options]
 */
export function chips({ first, total, is_all: isAll }, options = {}) {
  const { more, className = "" } = options;
  const rest =
    !isAll &&
    (more ? h("button", { className: "link", onclick: more }, `… ${total}`) : h("span", "muted", `… ${total}`));
  return h("div", `chips ${className}`, ...first.map((outcome) => chip(outcome, options)), rest);
}

/**
 * What to call the outcomes that were not found on time. Only a complete search knows that they never are.
 * @param {Completeness} answer
 */
export function lateLabel({ complete }) {
  const label = state.clock === "busy" ? "only on a busy machine" : "only if I/O is late";
  return complete ? label : `perhaps ${label}`;
}
