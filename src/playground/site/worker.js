// Answers one question at a time, away from the page's own thread.

import { Library, OutOfMemory } from "./library.js";

/** @import { Limits } from "./library.js" */

/** @typedef {{module: WebAssembly.Module, kind: string, question: object, limits: Limits}} Request */
/** @typedef {"memory" | "stack" | "bug"} Failure */
/** @typedef {{reply: ReturnType<Library["ask"]>, size: number} | {failure: Failure}} Result */

/** @type {Library | undefined} */
let library;

addEventListener("message", ({ data }) => postMessage(attend(data)));

/**
 * @param {Request} request
 * @returns {Result}
 */
function attend({ module, kind, question, limits }) {
  try {
    library ??= new Library(module);
    return { reply: library.ask(kind, question, limits), size: library.size };
  } catch (error) {
    if (error instanceof OutOfMemory) return { failure: "memory" };
    // A full stack is an InternalError in Firefox, and a RangeError elsewhere.
    if (error instanceof Error && /^(Range|Internal)Error$/.test(error.name)) return { failure: "stack" };
    console.error(error);
    return { failure: "bug" };
  }
}
