// What choosing another language does to the program.

import { notify, notifyOfFailure } from "../notice.js";
import { ask } from "../server.js";
import { language, state } from "../state.js";
import { openExample, readAs, replace } from "./changes.js";
import { exampleOf, languageOf, starter } from "./languages.js";

/** @import { Problem, Program } from "../types.js" */

/** What each translation was made from, comments and all. @type {Map<string, Program>} */
const originals = new Map();

/**
 * Pseudocode and the calculus are translated into each other. Otherwise an example gives way to one in that language,
 * and the user's own text stays as it is.
 * @param {string} syntax
 */
export async function switchTo(syntax) {
  const original = originals.get(state.program);
  if (original?.syntax === syntax) return replace(original);
  if (!language().real && !languageOf(syntax).real && state.program.trim()) return translate(syntax);
  if (!exampleOf(original?.program ?? state.program)) return readAs(syntax);
  openExample(starter(syntax));
  if (state.syntax !== syntax) await translate(syntax);
}

/** @param {string} syntax */
async function translate(syntax) {
  const [original, { title }] = [{ program: state.program, syntax: state.syntax }, languageOf(syntax)];
  /** @type {{answer: {program: string}} | {problem: Problem}} */
  const reply = await ask("translate", original);
  if (state.program !== original.program || state.syntax !== original.syntax) return;
  if ("answer" in reply) {
    originals.set(reply.answer.program, original);
    replace({ program: reply.answer.program, syntax });
    notify("A translation has no comments. Switch back without editing it, or undo, to get the original.");
  } else if (reply.problem.transient) notifyOfFailure(reply.problem, () => switchTo(syntax));
  else if (reply.problem.reads_as === syntax) readAs(syntax);
  else {
    const offer = { label: `Read it as ${title} as it is`, act: () => readAs(syntax) };
    notify(`This cannot be translated: ${reply.problem.message}.`, offer);
  }
}
