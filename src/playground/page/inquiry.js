// Keeps a part of the page up to date with one kind of question.

import { ask } from "./server.js";

/** @import { Problem } from "./types.js" */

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
