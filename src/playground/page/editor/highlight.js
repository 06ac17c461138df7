// Colours the words of a program. It goes by looks alone.

import { h } from "../dom.js";

/** @typedef {[kind: string, text: string]} Token */

const { raw } = String;
const words = (/** @type {string} */ list) => raw`\b(?:${list.split(/\s+/).join("|")})\b`;
/** A word after a dot is a member's name, and no keyword. */
const keywords = (/** @type {string} */ list) => raw`(?<!\w\.|\)\.)${words(list)}`;
const quoted = (/** @type {string} */ quote) => raw`${quote}(?:\\.|[^${quote}\\\n])*${quote}?`;
const overLines = (/** @type {string} */ quote) => raw`${quote}(?:\\[^]|[^\\])*?(?:${quote}|$)`;
const SLASHES = raw`//.*|/\*[^]*?(?:\*/|$)`;

const PYTHON_WORDS = `and as assert break class continue def del elif else except False finally for from global if import
  in is lambda None nonlocal not or pass raise return True try while with yield`;
const SCRIPT_WORDS = `break case catch class const continue default delete do else export extends false finally for from
  function if import in instanceof let new null of return static super switch this throw true try typeof undefined var
  void while yield`;
const FORMS = `all async atomic await block block_on borrow cancel cancelled choose detach group io join launch os race
  select shield sleep spawn timeout yield`;

const PYTHON = {
  comment: "#.*",
  string: raw`(?:\b[rbfRBF]{1,2})?(?:${[overLines('"""'), overLines("'''"), quoted('"'), quoted("'")].join("|")})`,
  async: words("async await"),
  keyword: keywords(PYTHON_WORDS),
};
const SCRIPT = {
  comment: SLASHES,
  string: [quoted('"'), quoted("'"), overLines("`")].join("|"),
  async: words("async await"),
  keyword: keywords(SCRIPT_WORDS),
};

/** The patterns of each language's tokens, of which the first that fits counts. @type {Record<string, object>} */
const GRAMMARS = {
  python: PYTHON,
  await: {
    ...PYTHON,
    async: words(FORMS),
    keyword: keywords(`${PYTHON_WORDS} case catch do false fn let none throw true`),
  },
  sexp: {
    comment: ";.*",
    string: overLines('"'),
    async: words(FORMS),
    keyword: words(
      "and begin catch define finally for if lambda let letrec or return set throw try void when while with",
    ),
  },
  javascript: SCRIPT,
  typescript: {
    ...SCRIPT,
    keyword: keywords(
      `${SCRIPT_WORDS} any as boolean enum implements interface number private readonly string type unknown`,
    ),
  },
  rust: {
    comment: raw`${SLASHES}|#!?\[.*\]`,
    string: raw`\br#"[^]*?"#|${overLines('"')}|'(?:\\[^'\n]+|\\'|[^'\\\n])'`,
    async: words("async await"),
    keyword: raw`\b\w+!(?!=)|${keywords(`as break const continue dyn else enum false fn for if impl in let loop match mod
      move mut pub ref return self Self static struct trait true type use where while`)}`,
  },
  csharp: { ...SCRIPT, keyword: keywords(`${SCRIPT_WORDS} bool foreach long public string using`) },
  swift: { ...SCRIPT, keyword: keywords(`${SCRIPT_WORDS} defer final func guard nil struct throws`) },
};

/**
 * The tokens of each line of a text. A string or a comment may go on over several.
 * @param {string} text
 * @param {string} language
 */
export function tokenise(text, language) {
  const grammar = Object.entries({ ...GRAMMARS[language], number: raw`\b\d[\d_]*(?:\.\d+)?\b` });
  const pattern = new RegExp(grammar.map(([, own]) => `(${own})`).join("|"), "g");
  /** @type {Token[][]} */
  const lines = [[]];
  const add = (/** @type {string} */ kind, /** @type {string} */ part) =>
    part.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      if (piece) lines.at(-1)?.push([kind, piece]);
    });
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    add("", text.slice(end, match.index));
    add(grammar[match.slice(1).findIndex(Boolean)][0], match[0]);
    end = match.index + match[0].length;
  }
  add("", text.slice(end));
  return lines;
}

/**
 * Adds a line's tokens to an element, in their colours.
 * @param {HTMLElement} element
 * @param {Token[]} tokens
 */
export function paint(element, tokens) {
  for (const [kind, text] of tokens) element.append(kind ? h("span", kind, text) : text);
  return element;
}

/**
 * A block of code to read.
 * @param {string} text
 * @param {string} language
 */
export function listing(text, language) {
  const element = h("pre", { className: "code", tabIndex: 0 });
  for (const tokens of tokenise(text.trimEnd(), language)) paint(element, tokens).append("\n");
  return element;
}
