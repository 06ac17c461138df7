// Every way in which the program changes. Each can be undone, and what the user wrote is kept as a draft.

import { fromLink } from "../links.js";
import { dismiss, notify } from "../notice.js";
import { followAddress, navigate, restartAll, state } from "../state.js";
import { difference } from "./difference.js";
import { discard, draftOf, keep } from "./drafts.js";
import { exampleOf, languageOf, recognise, starter } from "./languages.js";

/** @import { Example, Program } from "../types.js" */
/** @typedef {Program & {isEdit: boolean, isDraft: boolean}} Version one that was left, by an edit or otherwise */

/** @type {Version[]} */
const past = [];
/** @type {Version[]} */
const future = [];
/** Where the last character was typed or deleted, and which of the two. Those that go on from it are undone with it. */
let stroke = { caret: 0, growth: 0 };

addEventListener("popstate", () => {
  const { program, syntax } = fromLink(location.hash).linked;
  if (program !== state.program || syntax !== state.syntax) remember(version(false));
  dismiss();
  followAddress();
});

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * Takes a change that was made in the editor. If it is mostly pasted, its looks choose the language.
 * @param {string} program
 * @param {number} caret
 */
export function edit(program, caret) {
  if (program === state.program) return;
  const before = version(true);
  const { added, removed } = difference(before.program, program);
  const growth = added + removed === 1 && program[caret - 1] !== "\n" ? added - removed : 0;
  if (!(growth && growth === stroke.growth && caret === stroke.caret + growth)) remember(before);
  stroke = { caret, growth };

  const looks = added > program.length / 2 ? recognise(program) : undefined;
  const syntax = looks && looks !== recognise(before.program) ? looks : before.syntax;
  if (!growth) dismiss();
  if (syntax !== before.syntax) {
    const offer = { label: `Read it as ${languageOf(before.syntax).title}`, act: () => readAs(before.syntax) };
    notify(`This looks like ${languageOf(syntax).title}, and is read as that.`, offer);
  }
  keep({ program, syntax }, before.program);
  restartAll({ program, syntax });
}

/**
 * Puts another program in the editor. The browser's Back brings the old one back too.
 * @param {Program} next
 */
export function replace({ program, syntax }) {
  // However many examples are leafed through, one undo leads back to the user's own work.
  const isLeafing = exampleOf(state.program) && exampleOf(program) && past.at(-1)?.isEdit === false;
  if (!isLeafing) remember(version(false));
  future.length = 0;
  dismiss();
  navigate({ program, syntax });
}

/** @param {Example} example */
export function openExample({ text, syntax }) {
  replace({ program: text, syntax });
}

/**
 * Keeps the text, and changes its language.
 * @param {string} syntax
 */
export function readAs(syntax) {
  if (draftOf(state.program)) keep({ program: state.program, syntax });
  replace({ program: state.program, syntax });
}

export function deleteDraft() {
  const draft = draftOf(state.program);
  if (!draft) return;
  openExample(starter(state.syntax));
  discard(draft);
  notify("The draft is deleted.", { label: "Bring it back", act: undo });
  restartAll({});
}

/** @param {boolean} isEdit */
function version(isEdit) {
  return { program: state.program, syntax: state.syntax, isEdit, isDraft: Boolean(draftOf(state.program)) };
}

/** @param {Version} left */
function remember(left) {
  past.push(left);
  future.length = 0;
  stroke.growth = 0;
}

/**
 * @param {Version[]} from
 * @param {Version[]} to
 */
function travel(from, to) {
  const next = from.pop();
  if (!next) return;
  const { program, syntax, isEdit, isDraft } = next;
  to.push(version(isEdit));
  stroke.growth = 0;
  dismiss();
  if (isEdit || isDraft) keep(next, isEdit ? state.program : undefined);
  restartAll({ program, syntax });
}
