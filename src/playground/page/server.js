// Asks the server, which does all the thinking.

/** @import { Catalogue, Problem } from "./types.js" */

/** @type {Catalogue} */
export const catalogue = await (await fetch("api/catalogue")).json();

const UNREACHABLE = {
  message: "The server does not answer.",
  help: "Is `awaitlab serve` still running?",
  transient: true,
};

/**
 * @template T
 * @param {string} kind
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<{answer: T} | {problem: Problem}>}
 */
export async function ask(kind, question, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${kind}`, { method: "POST", headers, body: JSON.stringify(question), signal });
    return response.ok ? { answer: await response.json() } : { problem: await response.json() };
  } catch {
    return { problem: UNREACHABLE };
  }
}
