// The languages that a program can be in, their examples, and how to tell them apart by looks.

import { catalogue } from "../server.js";

/** @import { Example, Language } from "../types.js" */

/** The languages as they are offered, each with the example that it opens on. @type {Record<string, string>} */
export const STARTERS = {
  python: "missed-signal.py",
  javascript: "stale-search.js",
  typescript: "double-load.ts",
  rust: "futurelock.rs",
  await: "spawn-outlives-function",
  sexp: "spawn-outlives-function",
};

const SCRIPT = /^\s*(?:const|var) [\w$[{]|\bfunction\b[ *\w$]*\(|\bconsole\.\w+\(|\) *=>|^import .*["']/m;
const TYPES =
  /^\s*(?:export )?(?:(?:interface|enum) \w+|type \w+.*=)|[\w)?]: (?:(?:string|number|boolean|void|unknown|any)\b|[A-Z]\w*<)|\bnew \w+<|\b(?:const|let) \w+: [A-Z]/m;

/** The first that fits a text is its language. @type {[string, ...RegExp[]][]} */
const SIGNS = [
  ["sexp", /^\((?:define|os\/block) /m],
  ["await", /^[ \t]*(?:async )?fn \w+\(.*\) *:(?!:)/m],
  ["rust", /^[ \t]*(?:pub )?(?:async )?fn \w+[(<].*\{|^use \w+::/m],
  ["python", /^import (?:asyncio|trio|threading|time)\b(?! from)|^from [\w.]+ import |^if __name__/m],
  ["python", /^[ \t]*(?:async )?def \w+\(/m, /^[\w.]+\(/m],
  ["typescript", SCRIPT, TYPES],
  ["javascript", SCRIPT],
];

/**
 * The language that a text looks like, if any. Only reading it can tell for sure.
 * @param {string} text
 */
export function recognise(text) {
  return SIGNS.find(([, ...signs]) => signs.every((sign) => sign.test(text)))?.[0];
}

/** @param {string} name */
export function isLanguage(name) {
  return Object.hasOwn(STARTERS, name);
}

/** @param {string} name */
export function languageOf(name) {
  return /** @type {Language} */ (catalogue.syntaxes.find((own) => own.name === name));
}

/** @param {string} file */
export function languageOfFile(file) {
  return catalogue.syntaxes.find(({ extensions }) => extensions.some((own) => file.toLowerCase().endsWith(`.${own}`)));
}

/** @param {string | null} name */
export function exampleNamed(name) {
  return catalogue.examples.find((own) => own.name === name);
}

/** @param {string} program */
export function exampleOf(program) {
  return catalogue.examples.find(({ text }) => text === program);
}

/** @param {string} syntax */
export function starter(syntax) {
  return /** @type {Example} */ (exampleNamed(STARTERS[syntax]));
}
