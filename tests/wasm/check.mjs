// Asks the WebAssembly build of `examples/wasm.rs`, whose path is the argument, one question of each kind.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const { exports } = new WebAssembly.Instance(module, { host: { now: () => performance.now() } });
const { memory, message, answer } =
  /** @type {{memory: WebAssembly.Memory, message(length: number): number, answer(seconds: number): number}} */ (exports);

/**
 * @param {string} kind
 * @param {object} question
 */
function ask(kind, question, seconds = 60) {
  const view = (/** @type {number} */ length) => {
    const address = message(length);
    return new Uint8Array(memory.buffer, address, length);
  };
  const request = new TextEncoder().encode(JSON.stringify([kind, question]));
  view(request.length).set(request);
  return JSON.parse(new TextDecoder().decode(view(answer(seconds))));
}

const program = "async fn save():\n  print('A')\nasync fn main():\n  let job = spawn save()\n  print('B')\n  await job";
const { groups } = ask("compare", { program }).Ok;
/** @param {string} model */
const outputs = (model) =>
  groups
    .find((/** @type {{models: string[]}} */ group) => group.models.includes(model))
    .on_time.first.map((/** @type {{output: string}} */ outcome) => outcome.output);
assert.deepEqual(["asyncio", "javascript", "tokio"].map(outputs), [["BA"], ["AB"], ["AB", "BA"]]);

for (const kind of ["vary", "why", "findings", "trace", "moves", "emit", "translate"]) {
  assert.ok(ask(kind, { program, model: "tokio", against: "asyncio" }).Ok, kind);
}
assert.match(ask("compare", { program: "async fn main(:" }).Err.message, /never closed/);

const counting = "let n = 0\nasync fn main():\n  while true:\n    n += 1\n    await yield()";
assert.equal(ask("compare", { program: counting }, 1).Ok.stopped, "time");
