// Calls the WebAssembly module of `examples/wasm.rs`.

/** @import { Catalogue, Problem } from "../page/types.js" */

/** @typedef {{seconds: number, mebibytes: number}} Limits */
/** @typedef {{catalogue: Catalogue, time: Problem, memory: Problem}} Introduction */
/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} message
 * @property {() => number} introduce
 * @property {(seconds: number, mebibytes: number) => number} answer
 */

export class OutOfMemory extends Error {}

const host = {
  now: () => performance.now(),
  out_of_memory() {
    throw new OutOfMemory();
  },
};

/** An instance of the module. Once a call has thrown, it is of no further use. */
export class Library {
  #exports;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    try {
      this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
    } catch (error) {
      throw error instanceof RangeError ? new OutOfMemory() : error;
    }
  }

  /** The bytes that it has taken, and will never give back. */
  get size() {
    return this.#exports.memory.buffer.byteLength;
  }

  /** @returns {Introduction} */
  introduce() {
    return this.#reply(this.#exports.introduce());
  }

  /**
   * @param {string} kind
   * @param {object} question
   * @param {Limits} limits
   * @returns {{answer: unknown} | {problem: Problem}}
   */
  ask(kind, question, { seconds, mebibytes }) {
    const request = new TextEncoder().encode(JSON.stringify([kind, question]));
    this.#message(request.length).set(request);
    return this.#reply(this.#exports.answer(seconds, mebibytes));
  }

  /** @param {number} length */
  #reply(length) {
    return JSON.parse(new TextDecoder().decode(this.#message(length)));
  }

  /** @param {number} length */
  #message(length) {
    // An address past 2 GiB arrives as a negative number.
    const address = this.#exports.message(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}
