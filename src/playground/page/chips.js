// Outcomes, as things to read and to pick.

import { fill, h } from "./dom.js";
import { clock, state, update } from "./state.js";

/** @import { Completeness, Line, Outcome, Outcomes, Run } from "./types.js" */
/** @typedef {{pick?: (run: Run) => void, chosen?: Outcome | null, className?: string}} Options */

const FIRST_LIMIT = 12;
/** An output with more rows than this scrolls, and says so. */
const ROWS_IN_VIEW = 16;
const MARKS = { kept: "", earlier: "↑", later: "↓", added: "+", removed: "−", gap: "⋮" };

/** The lists that the user has asked more of, and the room that they get. It lasts as long as the program does. */
let wanted = { program: "", limit: FIRST_LIMIT, lists: new Set() };

/** The room to ask for, for each list of outcomes. */
export function listLimit() {
  if (wanted.program !== state.program) wanted = { program: state.program, limit: FIRST_LIMIT, lists: new Set() };
  return wanted.limit;
}

/**
 * @param {Outcome} outcome
 * @param {Options} [options]
 */
export function chip({ output, ending, label, lines, remark, kind, problem }, { pick, chosen } = {}) {
  const place = problem?.from ? ` at line ${problem.from.line}` : "";
  const printed = lines ? h("span", "rows", ...lines.map(row)) : label;
  const className = `chip ${kind}${lines ? " lines" : ""}`;
  const cut = lines && lines.length > ROWS_IN_VIEW && h("span", "label cut", "Scroll for more lines");
  const parts = [printed, cut, !lines && label && remark && " ", remark && h("span", "ending", remark + place)];
  if (!pick || output === null) return h("span", className, ...parts);
  const ariaPressed = String(chosen?.output === output && chosen.ending === ending);
  return h("button", { className, ariaPressed, onclick: () => pick({ output, ending }) }, ...parts);
}

/**
 * An outcome on one line. Of one that has many, that is only how it ends.
 * @param {Outcome} outcome
 */
export function briefChip(outcome) {
  return chip({ ...outcome, lines: null, label: outcome.lines && outcome.remark ? "" : outcome.label });
}

/** @param {Line} line */
function row({ mark, number, text, is_whole: isWhole }) {
  const shown = h("span", "text", text, !isWhole && h("span", "muted", " (no newline)"));
  return h(
    "span",
    `printed-line ${mark}`,
    h("span", "place", String(number ?? "")),
    h("span", "mark", MARKS[mark]),
    shown,
  );
}

/**
 * A list of outcomes, with a way to see more if there are more.
 * @param {string} name one that no other list has
 * @param {Outcomes} outcomes
 * @param {Options} [options]
 */
export function chips(name, { first, usual, total, is_all: isAll, has_more: hasMore }, options = {}) {
  const element = h("div", `chips ${options.className ?? ""}`);
  const more = () => {
    if (wanted.lists.has(name) || usual === first.length) wanted.limit *= 4;
    wanted.lists.add(name);
    render();
    update({});
  };
  function render() {
    const shown = wanted.lists.has(name) ? first : first.slice(0, usual);
    const rest =
      hasMore || shown.length < first.length
        ? h("button", { className: "link", onclick: more }, `Show more: ${total}`)
        : !isAll && h("span", "muted", `${total}; the page lists only these ${shown.length}`);
    fill(element, ...shown.map((outcome) => chip(outcome, options)), rest);
  }
  render();
  return element;
}

/**
 * What the marks beside lines mean, if any of these lists has one.
 * @param {(Outcomes | null)[]} lists
 */
export function marksKey(lists) {
  const lines = lists.flatMap((list) => list?.first ?? []).flatMap((outcome) => outcome.lines ?? []);
  const key = "Lines are marked against the usual output: ↑ comes earlier, ↓ later, + is new, − is missing.";
  return lines.some(({ mark }) => mark !== "kept" && mark !== "gap") && h("p", "label", key);
}

/**
 * What to call the outcomes that were not found on time, and what that means. Only a complete search knows that they
 * never are.
 * @param {Completeness} answer
 */
export function lateness({ complete }) {
  const [when, meaning] =
    clock() === "busy"
      ? ["on a busy machine", "It stalls, so timers fire late"]
      : ["if I/O is late", "Some sleep, which stands for I/O, overruns"];
  return { label: `${complete ? "Only" : "Perhaps only"} ${when}`, meaning };
}
