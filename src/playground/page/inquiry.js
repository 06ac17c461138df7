// Keeps a part of the page up to date with one kind of question.

import { ask } from "./server.js";

/** @import { Problem } from "./types.js" */

/**
 * One kind of question, of which only the latest matters. Asking another hangs up on the one before, which stops its
 * search. If a quick search is incomplete, its answer is shown while a longer one runs.
 * @template T
 */
export class Inquiry {
  /** The questions that went unanswered through no fault of their own. @type {Map<Inquiry<any>, object>} */
  static #unanswered = new Map();

  #asked = "";
  /** @type {AbortController | undefined} */
  #pending;

  /**
   * @param {string} kind
   * @param {HTMLElement} element what is out of date until the answer comes
   * @param {(answer: T, final: boolean) => void} answered
   * @param {(problem: Problem) => void} failed
   * @param {(answer: T) => boolean} [isWorthShowing] whether an incomplete answer is better than waiting
   */
  constructor(kind, element, answered, failed, isWorthShowing = () => true) {
    this.kind = kind;
    this.element = element;
    this.answered = answered;
    this.failed = failed;
    this.isWorthShowing = isWorthShowing;
  }

  /** Whatever failed one question is likely to have failed the others, so they are all asked again. */
  static #retry() {
    for (const [inquiry, question] of [...Inquiry.#unanswered]) {
      inquiry.cancel();
      inquiry.ask(question);
    }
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
      /** @type {{answer: T & {complete?: boolean}} | {problem: Problem}} */
      const reply = await ask(this.kind, { ...question, quick }, signal);
      if (signal.aborted) return;
      const final = !quick || ("answer" in reply ? reply.answer : reply.problem).complete !== false;
      if (!final && !("answer" in reply && this.isWorthShowing(reply.answer))) continue;
      if (final) this.#pending = undefined;
      this.element.ariaBusy = "false";
      if ("answer" in reply) this.answered(reply.answer, final);
      else this.#fail(question, reply.problem);
      if (final || signal.aborted) return;
    }
  }

  /** Stops waiting. A question that has had no answer will be put again when it is next asked. */
  cancel() {
    if (Inquiry.#unanswered.delete(this) || this.#pending) this.#asked = "";
    this.#pending?.abort();
    this.#pending = undefined;
  }

  /** The same, even for one that has had an answer. */
  forget() {
    this.cancel();
    this.#asked = "";
  }

  /**
   * @param {object} question
   * @param {Problem} problem
   */
  #fail(question, problem) {
    if (!problem.transient && problem.complete !== false) return this.failed(problem);
    Inquiry.#unanswered.set(this, question);
    this.failed({ ...problem, retry: Inquiry.#retry });
  }
}
