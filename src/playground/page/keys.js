// The keys that work all over the page. Help lists them.

import { focusEditor } from "./editor/typing.js";
import { redo, undo } from "./program/changes.js";
import { Player } from "./run/player.js";

export function setUpKeys() {
  addEventListener("keydown", (event) => {
    const act = event.altKey ? undefined : event.ctrlKey || event.metaKey ? command(event) : plain(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

/** @param {KeyboardEvent} event */
function command({ key, code, shiftKey, ctrlKey }) {
  // On a keyboard with another alphabet, a shortcut goes by the key's place.
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  if (letter === "z") return shiftKey ? redo : undo;
  if (letter === "y" && ctrlKey) return redo;
}

/**
 * These mean the same in a menu, which keeps the focus after a choice and would take them for another.
 * @param {KeyboardEvent} event
 */
function plain(event) {
  if (event.target instanceof HTMLTextAreaElement) return;
  if (event.key.toLowerCase() === "e") return focusEditor;
  const player = Player.active?.isInPlay ? Player.active : undefined;
  if (Player.KEYS.test(event.key) && (player || event.target instanceof HTMLSelectElement))
    return () => player?.press(event);
}
