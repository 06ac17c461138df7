// Asks the server, which does all the thinking.

/** @import { Catalogue, Problem } from "./types.js" */

/** @type {Catalogue} */
export const catalogue = await (await fetch("api/catalogue")).json();

const UNREACHABLE = { message: "The server does not answer.", help: "Is `awaitlab serve` still running?" };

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

/**
 * One kind of question, of which only the latest matters. Asking another hangs up on the one before, which stops its
 * search. If a quick search is incomplete, its answer is shown while a longer one runs.
 * @template T
 */
export class Inquiry {
  #asked = "";
  /** @type {AbortController | undefined} */
  #pending;

  /**
   * @param {string} kind
   * @param {HTMLElement} element what is out of date until the answer comes
   * @param {(answer: T, final: boolean) => void} answered
   * @param {(problem: Problem) => void} failed
   */
  constructor(kind, element, answered, failed) {
    this.kind = kind;
    this.element = element;
    this.answered = answered;
    this.failed = failed;
  }

  /** Whether the latest question has had an answer. */
  get isCurrent() {
    return this.element.ariaBusy !== "true";
  }

  /** @param {object} question */
  async ask(question) {
    const asked = JSON.stringify(question);
    if (asked === this.#asked) return;
    this.cancel();
    const { signal } = (this.#pending = new AbortController());
    this.#asked = asked;
    this.element.ariaBusy = "true";
    for (const quick of [true, false]) {
      /** @type {{answer: T & {complete?: boolean}} | {problem: Problem & {complete?: boolean}}} */
      const reply = await ask(this.kind, { ...question, quick }, signal);
      if (signal.aborted) return;
      const final = !quick || ("answer" in reply ? reply.answer : reply.problem).complete !== false;
      if (final) this.#pending = undefined;
      if (final || "answer" in reply) this.element.ariaBusy = "false";
      if ("answer" in reply) this.answered(reply.answer, final);
      else if (final) this.failed(reply.problem);
      if (final) return;
    }
  }

  cancel() {
    if (this.#pending) this.#asked = "";
    this.#pending?.abort();
  }
}
