// The program in each runtime's own language.

import { choice, copying, explain, fill, h } from "../dom.js";
import { listing } from "../editor/highlight.js";
import { Inquiry } from "../inquiry.js";
import { languageOfFile } from "../program/languages.js";
import { catalogue } from "../server.js";
import { restart, state, subject } from "../state.js";

/** @import { Code, View } from "../types.js" */

/** The languages that are written and never read, by extension. @type {Record<string, {name: string, title: string}>} */
const OTHERS = { cs: { name: "csharp", title: "C#" }, swift: { name: "swift", title: "Swift" } };

/** @returns {View} */
export function codeView() {
  const targets = catalogue.models.filter(({ emits }) => emits).map(({ name }) => name);
  const model = () => (targets.includes(state.model) ? state.model : targets[0]);
  const heading = h("div", "");
  const result = h("section", { className: "stack", ariaLabel: "Code" });
  const inquiry = new Inquiry("emit", result, render, (problem) => fill(result, explain(problem)));

  /** @param {Code} code */
  function render({ file, program, source }) {
    const { name, title } = languageOfFile(file) ?? OTHERS[file.split(".").at(-1) ?? ""];
    const copy = copying(h("button", "push", `Copy ${file}`), () => source);
    const summary = h("summary", "muted", "All of ", h("code", "", file), ", with the support that makes it run");
    fill(
      result,
      h("div", "row", h("h2", "", `In ${title}, for ${model()}`), copy),
      listing(program, name),
      h("details", "", summary, listing(source, name)),
    );
  }

  return {
    title: "Code",
    needsPseudocode: true,
    element: h("div", "", heading, result),
    show() {
      fill(
        heading,
        choice("Runtime", targets, model(), (name) => restart({ model: name })),
      );
      inquiry.ask({ ...subject(), model: model() });
    },
    hide: () => inquiry.cancel(),
  };
}
