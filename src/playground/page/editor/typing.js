// What the keys do in the editor.

import { byId } from "../dom.js";
import { edit, redo, undo } from "../program/changes.js";
import { state } from "../state.js";
import { input, reveal } from "./sheet.js";

/** Whether the user has come here to write. Tab takes someone who is only passing through on to the next control. */
let isWriting = false;

export function setUpTyping() {
  input.addEventListener("input", () => edit(input.value, input.selectionEnd));
  input.addEventListener("beforeinput", (event) => {
    const act = { historyUndo: undo, historyRedo: redo }[event.inputType];
    if (act) event.preventDefault();
    act?.();
  });
  input.addEventListener("pointerdown", () => (isWriting = true));
  // The editor also loses the focus, for a while, when another window is in front.
  input.addEventListener("blur", () => (isWriting &&= document.activeElement === input));
  input.addEventListener("keydown", (event) => {
    isWriting ||= event.key !== "Tab" && event.key !== "Shift";
    if (!isWriting || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") byId("results", HTMLElement).focus();
    else if (event.key === "Tab") indent(event.shiftKey);
    else if (event.key === "Enter") breakLine();
    else return;
    event.preventDefault();
  });
}

export function focusEditor() {
  input.focus();
  isWriting = true;
}

/** @param {number} line */
export function goToLine(line) {
  const before = input.value.split("\n").slice(0, line);
  const caret = before.join("\n").length - (before.at(-1)?.trimStart().length ?? 0);
  input.setSelectionRange(caret, caret);
  focusEditor();
  reveal(line);
}

/** One level, as the program has it or else as its language does. */
function level() {
  return /^(?:\t| {2,4})(?=\S)/m.exec(input.value)?.[0] ?? (["python", "rust"].includes(state.syntax) ? "    " : "  ");
}

/**
 * Types a text as the user would, so that the caret stays in view.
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
  const opensBlock = /^(?!\s*(?:#|\/\/|;)).*[:{[(]\s*$/.test(before);
  type(`\n${/^[ \t]*/.exec(before)?.[0]}${opensBlock ? level() : ""}`);
}

/** @param {boolean} outwards */
function indent(outwards) {
  const [start, { selectionStart, selectionEnd }, unit] = [lineStart(), input, level()];
  const collapsed = selectionStart === selectionEnd;
  if (collapsed && !outwards) return type(unit);
  const block = input.value.slice(start, selectionEnd);
  const moved = outwards
    ? block.replace(new RegExp(`^( {1,${unit.length}}|\t)`, "gm"), "")
    : block.replace(/^(?=.)/gm, unit);
  if (moved === block) return;
  input.setSelectionRange(start, selectionEnd);
  type(moved);
  if (!collapsed) input.setSelectionRange(start, start + moved.length);
}
