// The program's text, with its error and the places that a run has reached.

import { byId, colourOf, explain, fill, h } from "./dom.js";
import { highlighter } from "./highlight.js";
import { restart, state } from "./state.js";

/** @import { Problem } from "./types.js" */
/** @typedef {{line: number | null, task: number | null, current?: boolean}} Mark */

const INDENT = "  ";

const input = byId("program", HTMLTextAreaElement);
const lines = byId("lines", HTMLDivElement);
const problemPanel = byId("problem", HTMLDivElement);
/** @type {string[]} */
let shown = [];
let shownSyntax = "";

input.addEventListener("input", () => restart({ program: input.value }));
input.addEventListener("keydown", (event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") byId(`tab-${state.view}`, HTMLButtonElement).focus();
  else if (event.key === "Tab") indent(event.shiftKey);
  else if (event.key === "Enter") breakLine();
  else return;
  event.preventDefault();
});

export function focusEditor() {
  input.focus();
}

/** Brings the text up to date with the state. Only the lines that have changed are drawn again. */
export function showProgram() {
  if (input.value !== state.program) input.value = state.program;
  const [wanted, colour] = [input.value.split("\n"), highlighter(state.syntax)];
  const same = (/** @type {number} */ at) => state.syntax === shownSyntax && shown.at(at) === wanted.at(at);
  const common = Math.min(shown.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < common && same(head)) head++;
  while (head + tail < common && same(-1 - tail)) tail++;

  [...lines.children].slice(head, shown.length - tail).forEach((line) => line.remove());
  const next = lines.children[head] ?? null;
  for (const text of wanted.slice(head, wanted.length - tail)) {
    const line = h("div", "line");
    colour(text).forEach((part) => line.append(part));
    lines.insertBefore(line, next);
  }
  [shown, shownSyntax] = [wanted, state.syntax];
}

/** @param {Problem | null} problem */
export function showProblem(problem) {
  fill(problemPanel, problem && explain(problem));
  input.ariaInvalid = String(Boolean(problem));
  lines.querySelector(".squiggle")?.remove();
  lines.querySelector(".wrong")?.classList.remove("wrong");
  const { from, to } = problem ?? {};
  const line = from && lines.children[from.line - 1];
  if (!line) return;
  const characters = [...shown[from.line - 1]];
  const [start, end] = [from.column - 1, to?.line === from.line ? to.column - 1 : characters.length];
  const [before, marked, after] = [[0, start], [start, end], [end]].map((part) => characters.slice(...part).join(""));
  line.classList.add("wrong");
  line.prepend(h("span", "squiggle", before, h("u", "", marked || "\u00a0"), after));
}

/**
 * Shows where tasks are. Of two marks on one line, the later counts.
 * @param {Mark[]} marks
 */
export function showMarks(marks) {
  const base = (/** @type {Element} */ line) => (line.classList.contains("wrong") ? "line wrong" : "line");
  lines.querySelectorAll(".visited").forEach((line) => (line.className = base(line)));
  for (const { line: number, task, current } of marks) {
    const line = number && lines.children[number - 1];
    if (!line) continue;
    line.className = `${base(line)} visited ${colourOf(task)} ${current ? "current" : ""}`;
    if (current && document.activeElement !== input) reveal(line);
  }
}

/**
 * Scrolls the editor, and never the page, until a line is in view.
 * @param {Element} line
 */
function reveal(line) {
  const editor = byId("editor", HTMLDivElement);
  const [outer, inner] = [editor.getBoundingClientRect(), line.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    editor.scrollTop += inner.top - outer.top - outer.height / 2;
}

/**
 * Types a text, in the one way that the browser's undo knows of.
 * @param {string} text
 */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function lineStart() {
  return input.value.slice(0, input.selectionStart).lastIndexOf("\n") + 1;
}

function breakLine() {
  const before = input.value.slice(lineStart(), input.selectionStart);
  type(`\n${/^[ \t]*/.exec(before)?.[0]}${/^[^#]*:\s*$/.test(before) ? INDENT : ""}`);
}

/** @param {boolean} outwards */
function indent(outwards) {
  const [start, { selectionStart, selectionEnd }] = [lineStart(), input];
  const collapsed = selectionStart === selectionEnd;
  if (collapsed && !outwards) return type(INDENT);
  const block = input.value.slice(start, selectionEnd);
  const moved = outwards ? block.replace(/^( {1,2}|\t)/gm, "") : block.replace(/^(?=.)/gm, INDENT);
  if (moved === block) return;
  input.setSelectionRange(start, selectionEnd);
  type(moved);
  if (!collapsed) input.setSelectionRange(start, start + moved.length);
}
