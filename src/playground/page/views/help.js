// How to read the page, and how to write for it. The words are in index.html.

import { byId, h } from "../dom.js";
import { listing } from "../editor/highlight.js";
import { state } from "../state.js";

/** @import { View } from "../types.js" */

/** @returns {View} */
export function helpView() {
  const element = h("div", "help", document.importNode(byId("help", HTMLTemplateElement).content, true));
  const sections = [...element.querySelectorAll("section")].filter(({ dataset }) => dataset.languages);
  for (const sample of element.querySelectorAll("pre")) {
    sample.replaceWith(listing(sample.textContent, sample.dataset.language ?? ""));
  }
  return {
    title: "Help",
    needsNoProgram: true,
    element,
    show() {
      for (const own of sections) own.hidden = !own.dataset.languages?.split(" ").includes(state.syntax);
    },
    hide() {},
  };
}
