// Colours the words of a line. It goes by looks alone, so one set of patterns serves every language on the page.

import { h } from "./dom.js";

const KEYWORDS = `and as begin break case catch class const continue def defer define do elif else except false final
  finally fn for from func function guard if import in lambda let letrec loop match move mut new none not or pass pub
  raise return select static struct throw throws true try use using var void when while with`;
const ASYNC = `all assert async atomic await block block_on borrow cancel cancelled choose detach group io join launch os
  race shield sleep spawn timeout yield`;

/** @type {Record<string, string>} */
const COMMENT_STARTS = { await: "#", py: "#", sexp: ";" };

const words = (/** @type {string} */ list) => `\\b(?:${list.split(/\s+/).join("|")})\\b`;

/**
 * Gives the function that colours a line of a file.
 * @param {string} extension
 */
export function highlighter(extension) {
  const comment = COMMENT_STARTS[extension] ?? "//";
  const singleQuoted = comment === "#" ? String.raw`|'(?:\\.|[^'\\])*'?` : "";
  const kinds = {
    comment: `${comment}.*`,
    string: String.raw`"(?:\\.|[^"\\])*"?` + singleQuoted,
    async: words(ASYNC),
    keyword: words(KEYWORDS),
    number: String.raw`\b\d[\d_]*(?:\.\d+)?\b`,
  };
  const named = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  const tokens = new RegExp(named.join("|"), "g");

  return (/** @type {string} */ line) => {
    const parts = [];
    let end = 0;
    for (const { 0: text, index, groups } of line.matchAll(tokens)) {
      const kind = Object.keys(kinds).find((name) => groups?.[name] !== undefined) ?? "";
      parts.push(line.slice(end, index), h("span", kind, text));
      end = index + text.length;
    }
    return [...parts, line.slice(end)];
  };
}
