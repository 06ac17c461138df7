// All that the page shows follows from one state, and the address holds that state.

import { fromLink, toLink, VIEW_DEFAULTS } from "./links.js";
import { notify } from "./notice.js";
import { languageOf } from "./program/languages.js";

/** @import { State, ViewState } from "./types.js" */

/** Browsers limit how often a page may change its address. */
const PAUSE_BEFORE_SAVING = 200;
const NO_RUNS = { run: {}, otherRun: {}, finding: "" };

export const state = /** @type {State} */ ({});
/** What each view that is not on show was left with. @type {Record<string, ViewState>} */
let parked = {};
let changed = () => {};
let saving = 0;
followAddress();

/** @param {() => void} listener */
export function onChange(listener) {
  changed = listener;
}

/** Takes the state from the address. */
export function followAddress() {
  const { linked, complaint } = fromLink(location.hash);
  clearTimeout(saving);
  parked = history.state ?? {};
  Object.assign(state, linked);
  if (complaint) notify(complaint);
  changed();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  clearTimeout(saving);
  saving = window.setTimeout(() => history.replaceState(parked, "", link()), PAUSE_BEFORE_SAVING);
  changed();
}

/**
 * A change after which this view's runs mean nothing.
 * @param {Partial<State>} changes
 */
export function restart(changes) {
  update({ ...NO_RUNS, ...changes });
}

/**
 * A change after which no view's runs mean anything.
 * @param {Partial<State>} changes
 */
export function restartAll(changes) {
  for (const own of Object.values(parked)) Object.assign(own, NO_RUNS);
  restart(changes);
}

/**
 * The same, as a new entry in the browser's history.
 * @param {Partial<State>} changes
 */
export function navigate(changes) {
  history.replaceState(parked, "", link());
  restartAll(changes);
  history.pushState(parked, "", link());
}

/**
 * Shows a view, as it was left.
 * @param {string} view
 */
export function turnTo(view) {
  const { model, against, changes, run, otherRun, finding } = state;
  parked[state.view] = { model, against, changes, run, otherRun, finding };
  update({ ...(parked[view] ?? VIEW_DEFAULTS), view });
}

export function language() {
  return languageOf(state.syntax);
}

export function clock() {
  return state.clock || language().clock;
}

/** The part of every question that says what to run. Real code makes its own threads. */
export function subject() {
  const { program, syntax, workers } = state;
  return { program, syntax, clock: clock(), workers: (!language().real && Number(workers)) || null };
}

export function link() {
  return new URL(toLink(state), location.href).href;
}
