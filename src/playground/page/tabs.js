// The row of views.

import { byId, fill, h } from "./dom.js";
import { state, turnTo } from "./state.js";

/** @import { Findings, View } from "./types.js" */

/** @type {Map<string, HTMLButtonElement>} */
const tabs = new Map();
const badge = h("span", { hidden: true });

/** @param {Record<string, View>} views */
export function setUpTabs(views) {
  for (const [name, { title }] of Object.entries(views)) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      // After a click the arrow keys should step, and not change the view again.
      if (event.detail > 0) tabs.get(name)?.blur();
      turnTo(name);
    };
    tabs.set(name, h("button", { role: "tab", onclick, onkeydown }, title, name === "findings" && badge));
  }
  fill(byId("tabs", HTMLElement), ...tabs.values());
}

/**
 * @param {string[]} offered
 * @param {Findings | undefined} found
 */
export function showTabs(offered, found) {
  for (const [name, tab] of tabs) {
    const isChosen = name === state.view;
    Object.assign(tab, {
      hidden: !offered.includes(name),
      ariaSelected: String(isChosen),
      tabIndex: isChosen ? 0 : -1,
    });
  }
  const findings = found?.findings ?? [];
  const className = `badge ${findings.some(({ grave }) => grave) ? "bad" : "unsure"}`;
  Object.assign(badge, { hidden: findings.length === 0, className, textContent: String(findings.length || "") });
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.shiftKey || event.altKey || event.metaKey) return;
  const shown = [...tabs.values()].filter(({ hidden }) => !hidden);
  const next = shown.at((shown.findIndex((tab) => tab === event.target) + direction) % shown.length);
  event.stopPropagation();
  next?.click();
  next?.focus();
}
