// The program in each runtime's own language.

import { choice, copying, explain, fill, h } from "../dom.js";
import { highlighter } from "../highlight.js";
import { Inquiry } from "../inquiry.js";
import { catalogue } from "../server.js";
import { restart, state, subject } from "../state.js";

/** @import { Code, View } from "../types.js" */

/** @returns {View} */
export function codeView() {
  const targets = catalogue.models.filter(({ emits }) => emits).map(({ name }) => name);
  const heading = h("div", "");
  const listing = h("section", { className: "stack", ariaLabel: "Code" });
  const inquiry = new Inquiry("emit", listing, render, (problem) => fill(listing, explain(problem)));

  /** @param {Code} code */
  function render({ file, program, source }) {
    const colour = highlighter(file.split(".").at(-1) ?? "");
    const block = (/** @type {string} */ text) => {
      const element = h("pre", { className: "code", tabIndex: 0 });
      for (const line of text.trimEnd().split("\n")) element.append(...colour(line), "\n");
      return element;
    };
    const summary = h("summary", "muted", "All of ", h("code", "", file), ", with the support that makes it run");
    const copy = copying(h("button", "", `Copy ${file}`), () => source);
    fill(listing, block(program), h("div", "", copy), h("details", "", summary, block(source)));
  }

  return {
    title: "Code",
    element: h("div", "", heading, listing),
    show() {
      const model = targets.includes(state.model) ? state.model : targets[0];
      fill(
        heading,
        choice("Runtime", targets, model, (name) => restart({ model: name })),
      );
      inquiry.ask({ ...subject(), model });
    },
    hide: () => inquiry.cancel(),
  };
}
