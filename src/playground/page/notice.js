// A word to the user about something that the page has done, or could not do.

import { byId, fill, h, prose } from "./dom.js";

/** @import { Problem } from "./types.js" */

const bar = byId("notice", HTMLDivElement);

/**
 * @param {string} message
 * @param {{label: string, act: () => void}} [offer]
 */
export function notify(message, offer) {
  const accept = () => {
    dismiss();
    offer?.act();
  };
  fill(
    bar,
    h("p", "", ...prose(message), " ", offer && h("button", { className: "link", onclick: accept }, offer.label)),
    h("button", { className: "quiet", ariaLabel: "Dismiss", onclick: dismiss }, "×"),
  );
}

/**
 * @param {Problem} problem
 * @param {() => void} act does again what failed
 */
export function notifyOfFailure({ message, help }, act) {
  notify([message, help].filter(Boolean).join(" "), { label: "Try again", act });
}

export function dismiss() {
  fill(bar);
}
