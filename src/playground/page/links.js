// A state as the part of an address after the `#`, which a browser sends to nobody.

import { exampleNamed, exampleOf, isLanguage, starter } from "./program/languages.js";

/** @import { State, ViewState } from "./types.js" */

/** @type {ViewState} */
export const VIEW_DEFAULTS = { model: "asyncio", against: "tokio", changes: {}, run: {}, otherRun: {}, finding: "" };

/** What a link means by leaving a field out. Links are kept for years, so these cannot change. */
const DEFAULTS = { program: "", syntax: "await", clock: "", workers: "", view: "outcomes", ...VIEW_DEFAULTS };

/** @param {State} state */
export function toLink(state) {
  const example = exampleOf(state.program);
  const fields = new URLSearchParams(example ? { example: example.name } : { program: state.program });
  /** @type {Record<string, unknown>} */
  const usual = { ...DEFAULTS, program: state.program, syntax: example?.syntax ?? DEFAULTS.syntax };
  for (const [key, value] of Object.entries(state)) {
    if (JSON.stringify(value) === JSON.stringify(usual[key])) continue;
    fields.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  return `#${fields}`;
}

/**
 * The state that a link stands for, and what is wrong with the link, if anything.
 * @param {string} hash
 * @returns {{linked: State, complaint?: string}}
 */
export function fromLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const name = fields.get("example");
  if (name !== null && !exampleNamed(name)) {
    const complaint = `There is no example called \`${name}\`, so this is \`${starter("python").name}\` instead.`;
    return { ...fromLink(""), complaint };
  }
  const example = fields.has("program") ? undefined : (exampleNamed(name) ?? starter("python"));
  const defaults = { ...DEFAULTS, ...(example && { program: example.text, syntax: example.syntax }) };
  const unread = [];
  const entries = [];
  for (const [key, usual] of Object.entries(defaults)) {
    const field = fields.get(key);
    const value = field === null ? usual : typeof usual === "string" ? textIn(key, field) : objectIn(field);
    if (value === undefined) unread.push(`\`${key}\``);
    entries.push([key, value ?? usual]);
  }
  const complaint = `The link is damaged: it was opened without its ${unread.join(" and ")}.`;
  return { linked: Object.fromEntries(entries), complaint: unread.length > 0 ? complaint : undefined };
}

/**
 * @param {string} key
 * @param {string} field
 */
function textIn(key, field) {
  const isSound = {
    syntax: isLanguage(field),
    clock: /^(exact|busy|late|)$/.test(field),
    workers: /^([1-9]\d{0,5}|)$/.test(field),
  }[key];
  return isSound === false ? undefined : field;
}

/** @param {string} json */
function objectIn(json) {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return undefined;
  }
}
