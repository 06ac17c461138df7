// Opens a file of the user's, which is chosen or dropped on the page.

import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { state } from "../state.js";
import { replace } from "./changes.js";
import { languageOfFile, recognise } from "./languages.js";

const LARGEST = 256 << 10;

export function setUpFiles() {
  const chooser = byId("file", HTMLInputElement);
  byId("open", HTMLButtonElement).onclick = () => chooser.click();
  chooser.onchange = async () => {
    await open(chooser.files?.[0]);
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    open(file);
  });
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  if (file.size > LARGEST) return notify(`\`${file.name}\` is too large: the page takes ${LARGEST >> 10} KiB at most.`);
  let program;
  try {
    program = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()).replace(/\r\n?/g, "\n");
  } catch {
    return notify(`\`${file.name}\` cannot be read as text in UTF-8.`);
  }
  replace({ program, syntax: languageOfFile(file.name)?.name ?? recognise(program) ?? state.syntax });
}
