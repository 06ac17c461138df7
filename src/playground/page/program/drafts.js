// Keeps every program that the user has written, in the browser, until the user deletes it.
//
// A draft is known by its text. So two tabs that edit one draft make two, and neither overwrites the other's.

import { notify } from "../notice.js";
import { isRewrite } from "./difference.js";
import { exampleOf, isLanguage } from "./languages.js";

/** @import { Draft, Program } from "../types.js" */

const PREFIX = "awaitlab-draft-";

/**
 * The newest comes first.
 * @returns {Draft[]}
 */
export function drafts() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX));
  const read = stored.map((key) => ({ ...attempt(() => JSON.parse(localStorage[key])), key }));
  const sound = read.filter(({ program, syntax }) => typeof program === "string" && isLanguage(syntax));
  return sound.sort((a, b) => b.time - a.time);
}

/** @param {string} program */
export function draftOf(program) {
  return drafts().find((own) => own.program === program);
}

/**
 * @param {Program} written
 * @param {string} [earlier] the text that it was edited from, whose place it takes unless most of that has gone
 */
export function keep({ program, syntax }, earlier) {
  const superseded = earlier === undefined || isRewrite(earlier, program) ? undefined : draftOf(earlier);
  const fresh = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const key = program.trim() && !exampleOf(program) ? (draftOf(program)?.key ?? superseded?.key ?? fresh) : undefined;
  try {
    if (key) localStorage.setItem(key, JSON.stringify({ program, syntax, time: Date.now() }));
    if (superseded && !key) discard(superseded);
  } catch {
    notify("This browser has no room for drafts, or allows none. Copy the link to keep your program.");
  }
}

/** @param {Draft} draft */
export function discard({ key }) {
  localStorage.removeItem(key);
}

/**
 * The result of something that uses the browser's storage, which may be forbidden or hold anything.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
