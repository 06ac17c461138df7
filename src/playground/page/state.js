// All that the page shows follows from one state, and the address holds that state.

import { catalogue } from "./server.js";

/** @import { State } from "./types.js" */

/** @type {State} */
const DEFAULTS = {
  program: exampleText("spawn-outlives-function") ?? "",
  syntax: "await",
  clock: "late",
  workers: "",
  view: "outcomes",
  model: "asyncio",
  against: "tokio",
  changes: {},
  run: {},
  otherRun: {},
  finding: "",
};

/** Browsers limit how often a page may change its address. */
const PAUSE_BEFORE_SAVING = 200;

export const state = fromLink();
let changed = () => {};
let saving = 0;

/** @param {() => void} listener */
export function onChange(listener) {
  changed = listener;
  addEventListener("popstate", () => update(fromLink()));
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  clearTimeout(saving);
  saving = window.setTimeout(() => history.replaceState(null, "", link()), PAUSE_BEFORE_SAVING);
  changed();
}

/**
 * A change after which the runs on show mean nothing.
 * @param {Partial<State>} changes
 */
export function restart(changes) {
  update({ run: {}, otherRun: {}, finding: "", ...changes });
}

/**
 * A change that replaces the program. The browser's Back brings the old one back.
 * @param {Partial<State>} changes
 */
export function replace(changes) {
  history.replaceState(null, "", link());
  restart(changes);
  history.pushState(null, "", link());
}

/** The part of every question that says what to run. */
export function subject() {
  const { program, syntax, clock, workers } = state;
  return { program, syntax, clock, workers: Number(workers) || null };
}

/** The example that the program is, if it is one. */
export function example() {
  return catalogue.examples.find(({ text }) => text === state.program);
}

/** @param {string | null} name */
export function exampleText(name) {
  return catalogue.examples.find((own) => own.name === name)?.text;
}

/** The address of this state. It is after the `#`, which a browser sends to nobody. */
export function link() {
  const name = example()?.name;
  const fields = new URLSearchParams(name ? { example: name } : {});
  for (const [key, value] of Object.entries(state)) {
    const usual = JSON.stringify(value) === JSON.stringify(DEFAULTS[/** @type {keyof State} */ (key)]);
    if (key === "program" ? !name : !usual) fields.set(key, typeof value === "string" ? value : JSON.stringify(value));
  }
  return new URL(`#${fields}`, location.href).href;
}

/** @returns {State} */
function fromLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const defaults = { ...DEFAULTS, program: exampleText(fields.get("example")) ?? DEFAULTS.program };
  const read = Object.entries(defaults).map(([key, usual]) => {
    const field = fields.get(key);
    return [key, field === null ? usual : typeof usual === "string" ? field : objectIn(field)];
  });
  return Object.fromEntries(read);
}

/**
 * A link that was cut short still gives its program.
 * @param {string} json
 */
function objectIn(json) {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}
