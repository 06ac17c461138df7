// The menus and buttons around the editor.

import { byId, copying, fill, h } from "./dom.js";
import { canRedo, canUndo, deleteDraft, openExample, redo, replace, undo } from "./program/changes.js";
import { attempt, drafts } from "./program/drafts.js";
import { setUpFiles } from "./program/files.js";
import { STARTERS, exampleNamed, exampleOf, languageOf } from "./program/languages.js";
import { switchTo } from "./program/switching.js";
import { catalogue } from "./server.js";
import { clock, language, link, restartAll, state } from "./state.js";

/** @import { Draft, Example } from "./types.js" */

const LONGEST_TITLE = 40;

const menu = (/** @type {string} */ id) => byId(id, HTMLSelectElement);
const button = (/** @type {string} */ id) => byId(id, HTMLButtonElement);
const draftGroup = h("optgroup", { label: "Your drafts" });
const capital = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1);
let listedDrafts = "";

export function setUpControls() {
  const entry = (/** @type {Example} */ { name, about }) => new Option(`${name}: ${about}`, name);
  const heading = (/** @type {Example} */ { syntax, topic }) =>
    languageOf(syntax).real ? languageOf(syntax).title : `Pseudocode: ${topic}`;
  const groups = [...Map.groupBy(catalogue.examples, heading)];
  fill(
    menu("examples"),
    h("option", { value: "", hidden: true }, "Examples and drafts"),
    draftGroup,
    ...groups.map(([label, own]) => h("optgroup", { label }, ...own.map(entry))),
  );
  fill(menu("syntax"), ...Object.keys(STARTERS).map((name) => new Option(capital(languageOf(name).title), name)));

  menu("examples").onchange = () => {
    const { value } = menu("examples");
    const [example, draft] = [exampleNamed(value), drafts().find(({ key }) => key === value)];
    if (example) openExample(example);
    else if (draft) replace(draft);
  };
  menu("syntax").onchange = () => switchTo(menu("syntax").value).then(showControls);
  menu("clock").onchange = () => {
    const { value } = menu("clock");
    restartAll({ clock: value === language().clock ? "" : value });
  };
  menu("workers").onchange = () => restartAll({ workers: menu("workers").value });
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("delete").onclick = deleteDraft;
  copying(button("share"), link);
  addEventListener("storage", showControls);
  setUpFiles();
  setUpTheme();
}

export function showControls() {
  const kept = drafts();
  const [draft, listed] = [kept.find(({ program }) => program === state.program), JSON.stringify(kept)];
  if (listed !== listedDrafts) fill(draftGroup, ...kept.map((own) => new Option(title(own), own.key)));
  listedDrafts = listed;
  draftGroup.hidden = kept.length === 0;
  menu("examples").value = exampleOf(state.program)?.name ?? draft?.key ?? "";
  menu("syntax").value = state.syntax;
  menu("clock").value = clock();
  menu("workers").value = state.workers;
  byId("pool", HTMLLabelElement).hidden = language().real;
  button("undo").disabled = !canUndo();
  button("redo").disabled = !canRedo();
  button("delete").hidden = !draft;
}

/** @param {Draft} draft */
function title({ program, syntax, time }) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const start = program
    .trim()
    .split("\n")[0]
    .replace(/^[#/; ]+/, "");
  return `Draft: ${start.slice(0, LONGEST_TITLE)} (${languageOf(syntax).title}, ${when})`;
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = attempt(() => localStorage.getItem("theme")) ?? "";
  button("theme").onclick = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (dataset.theme || usual) === "dark" ? "light" : "dark";
    const theme = (dataset.theme = next === usual ? "" : next);
    attempt(() => localStorage.setItem("theme", theme));
  };
}
