// Asks the library as WebAssembly, in workers. The static site has this file in place of `../page/server.js`.

/** @import { Problem } from "../page/types.js" */
/** @import { Introduction, Limits } from "./library.js" */
/** @import { Failure, Request, Result } from "./worker.js" */

/** A search stops itself at its limit. This many seconds later, it is stopped from outside. */
const OVERTIME = 2;
/** A worker never gives memory back, so one that has grown past this is not kept. */
const LARGEST_IDLE = 192 << 20;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** @type {Worker[]} */
const idle = [];

/** @type {[Introduction, Limits]} */
const [introduction, limits] = await Promise.all([json("introduction.json"), json("limits.json")]);

export const { catalogue } = introduction;

/** @type {Record<Failure | "time" | "unloaded", Problem & {complete?: boolean}>} */
const PROBLEMS = {
  time: introduction.time,
  memory: introduction.memory,
  stack: {
    ...introduction.memory,
    message: "incomplete: the browser's stack is too small for this program",
    help: "nest less deeply, or use the `awaitlab` command",
  },
  bug: {
    message: "awaitlab failed on this program, which is a bug.",
    help: "Please report it, with this page's link.",
    transient: true,
  },
  unloaded: { message: "A part of the playground did not load.", help: "Is the network down?", transient: true },
};

/**
 * @template T
 * @param {string} kind
 * @param {object} question
 * @param {AbortSignal} [signal] ends the worker, which stops the search
 * @returns {Promise<{answer: T} | {problem: Problem}>}
 */
export async function ask(kind, question, signal) {
  try {
    const module = await (compiling ??= compile());
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const result = await consult(worker, { module, kind, question, limits }, signal);
    if ("reply" in result && result.size <= LARGEST_IDLE) idle.push(worker);
    else worker.terminate();
    if ("failure" in result) return { problem: PROBLEMS[result.failure] };
    return /** @type {{answer: T} | {problem: Problem}} */ (result.reply);
  } catch {
    return { problem: PROBLEMS.unloaded };
  }
}

/**
 * @param {Worker} worker
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Result | {failure: "time" | "unloaded"}>}
 */
function consult(worker, request, signal) {
  const done = new AbortController();
  return new Promise((resolve) => {
    /** @type {(target: EventTarget | undefined, type: string, failure: string) => void} */
    const failOn = (target, type, failure) => target?.addEventListener(type, () => resolve({ failure }), done);
    worker.addEventListener("message", ({ data }) => resolve(data), done);
    failOn(worker, "error", "unloaded");
    failOn(signal, "abort", "unloaded");
    failOn(AbortSignal.timeout(Math.ceil((limits.seconds + OVERTIME) * 1000)), "abort", "time");
    worker.postMessage(request);
  }).finally(() => done.abort());
}

/** The module is stored compressed, since many hosts would not compress it. Some unpack it on the way all the same. */
async function compile() {
  try {
    const file = await (await load("awaitlab.wasm.gz")).blob();
    const isUnpacked = (await file.slice(0, 4).text()) === "\0asm";
    const bytes = isUnpacked ? file.stream() : file.stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    compiling = undefined;
    throw error;
  }
}

/** @param {string} file */
async function json(file) {
  return (await load(file)).json();
}

/** @param {string} file */
async function load(file) {
  const response = await fetch(new URL(file, import.meta.url));
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  return response;
}
