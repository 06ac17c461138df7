// Puts the page together: the controls change the state, and everything else follows the state.

import { byId, copying, fill, h } from "./dom.js";
import { focusEditor, showMarks, showProblem, showProgram } from "./editor.js";
import { Player } from "./player.js";
import { Inquiry } from "./inquiry.js";
import { ask, catalogue } from "./server.js";
import { example, exampleText, link, onChange, replace, restart, state, subject } from "./state.js";
import { codeView } from "./views/code.js";
import { designView } from "./views/design.js";
import { findingsView } from "./views/findings.js";
import { outcomesView } from "./views/outcomes.js";
import { whyView } from "./views/why.js";

/** @import { Comparison, View } from "./types.js" */

const FEW_OUTCOMES = 12;

let limit = FEW_OUTCOMES;
let shownProgram = "";
/** Whether the program has an error, so that the views are those of an earlier one. */
let broken = false;

const outcomes = outcomesView(() => {
  limit *= 4;
  render();
});
/** @type {Record<string, View>} */
const views = { outcomes, why: whyView(), design: designView(), findings: findingsView(), code: codeView() };
const panel = byId("view", HTMLDivElement);
const badge = h("span", { hidden: true });
const selects = Object.fromEntries(
  ["examples", "syntax", "clock", "workers"].map((id) => [id, byId(id, HTMLSelectElement)]),
);

// Whatever the view, this is what finds the errors in the program.
const comparing = new Inquiry(
  "compare",
  outcomes.table,
  (/** @type {Comparison} */ comparison, final) => {
    const { grave = null } = comparison;
    const title = grave ? "It can hang or fault" : "Something can go unnoticed";
    Object.assign(badge, { hidden: grave === null, title, className: grave ? "badge bad" : "badge unsure" });
    broken = false;
    showProblem(null);
    outcomes.receive(comparison, final);
    render();
  },
  (problem) => {
    broken = true;
    showProblem(problem);
    render();
  },
);

function render() {
  if (!Object.hasOwn(views, state.view)) state.view = "outcomes";
  const view = views[state.view];
  if (state.program !== shownProgram || panel.firstChild !== view.element) showMarks([]);
  if (state.program !== shownProgram) [shownProgram, limit] = [state.program, FEW_OUTCOMES];
  showProgram();
  selects.examples.value = example()?.name ?? "";
  for (const key of /** @type {const} */ (["syntax", "clock", "workers"])) selects[key].value = state[key];
  for (const name of Object.keys(views)) {
    const chosen = name === state.view;
    Object.assign(byId(`tab-${name}`, HTMLButtonElement), { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
  }
  if (panel.firstChild !== view.element) panel.replaceChildren(view.element);

  comparing.ask({ ...subject(), limit });
  const ready = comparing.isCurrent && !broken;
  panel.classList.toggle("stale", !ready);
  panel.inert = broken;
  for (const other of Object.values(views)) if (other !== view || !ready) other.hide();
  if (ready) view.show();
}

function setUpTabs() {
  const names = Object.keys(views);
  const tabs = names.map((name, index) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || event.shiftKey) return;
      const next = tabs.at((index + direction) % tabs.length);
      event.stopPropagation();
      next?.click();
      next?.focus();
    };
    const onclick = (/** @type {MouseEvent} */ event) => {
      // After a click the arrow keys should step, and not change the view again.
      if (event.detail > 0) tabs[index].blur();
      if (name !== state.view) restart({ view: name });
    };
    return h(
      "button",
      { id: `tab-${name}`, role: "tab", onclick, onkeydown },
      views[name].title,
      name === "findings" && badge,
    );
  });
  fill(byId("tabs", HTMLElement), ...tabs);
}

function setUpSettings() {
  const { examples, syntax, clock, workers } = selects;
  examples.append(h("option", { value: "", hidden: true }, "Examples"));
  for (const [label, own] of Map.groupBy(catalogue.examples, ({ topic }) => topic)) {
    examples.append(h("optgroup", { label }, ...own.map(({ name, about }) => h("option", { title: about }, name))));
  }
  examples.onchange = () =>
    replace({
      program: exampleText(examples.value),
      syntax: catalogue.examples.find(({ name }) => name === examples.value)?.syntax,
    });
  clock.onchange = () => restart({ clock: clock.value });
  workers.onchange = () => restart({ workers: workers.value });
  // A program that reads as it is gets translated. Any other may have been pasted in the other syntax.
  syntax.onchange = async () => {
    const [wanted, before] = [syntax.value, state.program];
    /** @type {{answer: {program: string}} | {problem: unknown}} */
    const reply = await ask("translate", subject());
    const translated = "answer" in reply && state.program === before;
    replace({ syntax: wanted, program: translated ? reply.answer.program : state.program });
  };
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = localStorage.getItem("theme") ?? "";
  byId("theme", HTMLButtonElement).onclick = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (dataset.theme || usual) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", (dataset.theme = next === usual ? "" : next));
  };
}

/** @param {KeyboardEvent} event */
function press(event) {
  const typing = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLSelectElement;
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "e") focusEditor();
  else if (broken || !Player.active?.element.checkVisibility() || !Player.active.press(event)) return;
  event.preventDefault();
}

setUpTabs();
setUpSettings();
setUpTheme();
copying(byId("share", HTMLButtonElement), link);
addEventListener("keydown", press);
onChange(render);
render();
