// Builds elements. A string is always text, and never markup.

/** @import { Completeness, Problem } from "./types.js" */
/** @typedef {Node | string | null | undefined | false} Child */

/** @type {Record<string, string>} */
const STOPS = {
  time: "the search reached its time limit",
  memory: "the search reached its memory limit",
  size: "a string or a result is too large",
  sample: "a random choice has too many values to try them all",
  "stand-in": "the program acts on a value that the model only stands in for",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties the classes, or any properties
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/**
 * Replaces what an element holds. If the keyboard's focus was on a button in it, that passes to the same one of the new.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = element.contains(document.activeElement)
    ? buttons().findIndex((button) => button === document.activeElement)
    : -1;
  element.replaceChildren(...children.flatMap((child) => child || []));
  if (focused >= 0) buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * A row of buttons, of which one is pressed.
 * @param {string} label
 * @param {string[]} options
 * @param {string | undefined} chosen
 * @param {(option: string) => void} choose
 */
export function choice(label, options, chosen, choose) {
  const button = (/** @type {string} */ option) =>
    h("button", { ariaPressed: String(option === chosen), onclick: () => choose(option) }, option);
  return h("div", { className: "choice", role: "group", ariaLabel: label }, ...options.map(button));
}

/**
 * A runtime's name, or a choice of several.
 * @param {string[]} models
 * @param {string} chosen
 * @param {(model: string) => void} choose
 */
export function among(models, chosen, choose) {
  return models.length > 1 ? choice("Runtime", models, chosen, choose) : h("h2", "", chosen);
}

/**
 * Makes a button copy a text, and say so.
 * @param {HTMLButtonElement} button
 * @param {() => string} text
 */
export function copying(button, text) {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed";
    }
    setTimeout(() => (button.textContent = label), 1500);
  };
  return button;
}

/**
 * A message in which backquotes set off code.
 * @param {string} message
 */
export function prose(message) {
  return message.split("`").map((part, index) => (index % 2 ? h("code", "", part) : part));
}

/** @param {Problem} problem */
export function explain({ message, help, from, retry }) {
  const place = from && h("span", "muted", `Line ${from.line}: `);
  const advice = help && h("p", "muted", ...prose(help));
  const again = retry && h("button", { onclick: retry }, "Try again");
  return h("div", "problem", h("p", "bad", place, ...prose(message)), advice, again);
}

/**
 * The remark that an answer is not the whole of it, if it is not.
 * @param {Completeness} answer
 * @param {boolean} final whether no better one is on its way
 */
export function status({ complete, stopped }, final) {
  if (!final) return h("p", "unsure", "Still searching…");
  const cause = STOPS[stopped ?? ""] ?? "the search was stopped";
  return !complete && h("p", "unsure", `Incomplete: ${cause}, so there may be more.`);
}

/**
 * The class that gives a task its colour.
 * @param {number | null} task
 */
export function colourOf(task) {
  return `task${task ? ((task - 1) % 6) + 1 : 0}`;
}
