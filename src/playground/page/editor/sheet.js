// The program's text in colour, with the places that are wrong and those that a run has reached.

import { byId, colourOf, h } from "../dom.js";
import { difference, isRewrite } from "../program/difference.js";
import { state } from "../state.js";
import { paint, tokenise } from "./highlight.js";

/** @import { Place } from "../types.js" */
/** @typedef {{line: number | null, task: number | null, current?: boolean}} Mark */
/** @typedef {{line: number, isGrave: boolean, from?: Place | null, to?: Place | null}} Flag */

export const input = byId("program", HTMLTextAreaElement);
const editor = byId("editor", HTMLDivElement);
const lines = byId("lines", HTMLDivElement);
let shown = { program: "", syntax: "", lines: /** @type {string[]} */ ([]) };

/** Brings the text up to date with the state. Only the lines that have changed are drawn again. */
export function showProgram() {
  const { program, syntax } = state;
  if (program === shown.program && syntax === shown.syntax) return;
  const before = input.value;
  if (before !== program) input.value = program;
  const tokens = tokenise(input.value, syntax);
  const wanted = tokens.map((own) => JSON.stringify(own));
  const { head, removed, added } = difference(shown.lines, wanted);
  [...lines.children].slice(head, head + removed).forEach((line) => line.remove());
  const next = lines.children[head] ?? null;
  for (const own of tokens.slice(head, head + added)) lines.insertBefore(paint(h("div", "line"), own), next);
  shown = { program, syntax, lines: wanted };

  // A change that was not typed, such as an undo, must show where it is.
  if (before === input.value) return;
  const change = difference(before, input.value);
  const isAnother = !before || isRewrite(before, input.value);
  const caret = isAnother ? 0 : change.head + change.added;
  input.setSelectionRange(caret, caret);
  reveal(isAnother ? 1 : head + 1);
}

/**
 * Shows which lines are wrong or suspect, and underlines the part at fault where that is known.
 * @param {Flag[]} flags
 */
export function showFlags(flags) {
  lines.querySelectorAll(".squiggle").forEach((own) => own.remove());
  lines.querySelectorAll(".wrong, .suspect").forEach((line) => line.classList.remove("wrong", "suspect"));
  const texts = input.value.split("\n");
  for (const { line: number, isGrave, from, to } of flags) {
    const line = lines.children[number - 1];
    line?.classList.add(isGrave ? "wrong" : "suspect");
    if (!line || !from) continue;
    const characters = [...texts[number - 1]];
    const [start, end] = [from.column - 1, to?.line === number ? to.column - 1 : characters.length];
    const [before, marked, after] = [[0, start], [start, end], [end]].map((part) => characters.slice(...part).join(""));
    line.prepend(h("span", "squiggle", before, h("u", "", marked || "\u00a0"), after));
  }
}

/**
 * Shows where tasks are. Of two marks on one line, the later counts.
 * @param {Mark[]} marks
 */
export function showMarks(marks) {
  const clear = (/** @type {Element} */ line) =>
    (line.className = line.className.replace(/ (visited|current|task\d)/g, ""));
  lines.querySelectorAll(".visited").forEach(clear);
  for (const { line: number, task, current } of marks) {
    const line = number && lines.children[number - 1];
    if (!line) continue;
    clear(line);
    line.classList.add("visited", colourOf(task));
    line.classList.toggle("current", Boolean(current));
    if (current && document.activeElement !== input) reveal(number);
  }
}

/**
 * Scrolls the editor, and never the page, until a line is in view.
 * @param {number} number
 */
export function reveal(number) {
  const [outer, inner] = [editor.getBoundingClientRect(), lines.children[number - 1]?.getBoundingClientRect()];
  if (inner && (inner.top < outer.top || inner.bottom > outer.bottom))
    editor.scrollTop += inner.top - outer.top - outer.height / 2;
}
