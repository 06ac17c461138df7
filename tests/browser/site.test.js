// The static site: its files, its answers, and how its searches end.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { compressedSize, filesIn } from "../../scripts/site/files.mjs";
import { host, launch, LIMITS, serve, SITE } from "./harness.js";

/** @import { Browser, Page } from "playwright-core" */
/** @import { Replacement } from "./harness.js" */

const KINDS = ["compare", "vary", "why", "findings", "trace", "moves", "emit", "translate"];

/** A race in each language. */
const RACES = {
  await: 'async fn say():\n  print("A")\nasync fn main():\n  let job = spawn say()\n  print("B")\n  await job',
  sexp: '(define say (async/lambda () (print "A")))\n(define main (async/lambda () (let ([job (spawn (say))]) (begin (print "B") (join job) (void)))))\n(os/block (main))',
  py: 'import asyncio\nasync def say(word):\n  await asyncio.sleep(1)\n  print(word)\nasync def main():\n  await asyncio.gather(say("A"), say("B"))\nasyncio.run(main())',
  js: 'setTimeout(() => console.log("A"));\nsetImmediate(() => console.log("B"));',
  ts: 'const say = async (word: string) => console.log(await word);\nsay("A");\nconsole.log("B");',
  rs: '#[tokio::main]\nasync fn main() {\n  let job = tokio::spawn(async { println!("A") });\n  println!("B");\n  job.await.unwrap();\n}',
};

/** Programs that a 32-bit address, a small stack or another library of mathematics could get wrong. */
const AWKWARD = [
  ["await", `async fn main():\n  print(${"(".repeat(100)}1${" + 1)".repeat(100)})`],
  ["await", "async fn main(:"],
  ["py", "print('abc'[: 2**32 + 1], range(2**40)[2**35], 5 >> 2**32)"],
  ["py", "print(len('a' * 2**32))"],
  ["py", "import math\nprint(math.exp(1), math.log(3), math.tan(0.3), math.atan2(1, 3), 0.3**1.7)"],
  ["py", "def depth(n):\n  return n and 1 + depth(n - 1)\nprint(depth(900))"],
  ["js", "console.log([1][2 ** 32], 'abc'.slice(0, 2 ** 32 + 1), 'é😀'.length)"],
  ["rs", 'fn main() { println!("{} {:?}", usize::MAX, [1].get(1usize << 32)); }'],
];

const ENDLESS = { program: "let n = 0\nasync fn main():\n  while true:\n    n += 1\n    await yield()" };
const HUNGRY = { program: 'kept = ["a" * 500_000 + str(i) for i in range(300)]', syntax: "py" };
const SMALL = { program: RACES.await };

describe("the static site", { skip: !SITE && "AWAITLAB_SITE is not set" }, () => {
  const site = /** @type {string} */ (SITE);
  const module = () => readFileSync(`${site}/awaitlab.wasm.gz`);

  /** @type {Browser} */
  let browser;
  /** @type {Awaited<ReturnType<typeof serve>>} */
  let server;
  /** @type {Page} */
  let page;
  /** @type {(() => unknown)[]} */
  const opened = [];

  before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
  after(() => (server.close(), browser.close()));
  afterEach(() => Promise.all(opened.splice(0).map((close) => close())));

  /**
   * Opens a page on the site that asks nothing by itself.
   * @param {Record<string, Replacement>} instead
   */
  async function open(instead = {}) {
    const { address, close } = await host(site, Object.assign(instead, { "blank.html": { status: 200, body: "<p>" } }));
    page = await browser.newPage();
    opened.push(close, () => page.close());
    await page.goto(`${address}blank.html`);
    return address;
  }

  /** @type {(kind: string, question: object) => Promise<any>} */
  const ask = (kind, question) =>
    page.evaluate(
      async ({ kind, question }) => (await import(new URL("server.js", location.href).href)).ask(kind, question),
      { kind, question },
    );

  /** @type {(kind: string, question: object) => Promise<any>} */
  async function agreed(kind, question) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
    const [own, served] = await Promise.all([ask(kind, question), fetch(`${server.address}api/${kind}`, request)]);
    assert.deepEqual(own, { [served.ok ? "answer" : "problem"]: await served.json() });
    return own;
  }

  const limited = (/** @type {object} */ limits) => ({
    "limits.json": { body: JSON.stringify({ ...LIMITS, ...limits }) },
  });

  const answersStill = async () => assert.equal((await ask("compare", SMALL)).answer.complete, true);

  test("is at most 3 MB compressed", () => {
    const size = compressedSize(filesIn(site));
    assert.ok(module().length < size && size <= 3e6, `it is ${size} bytes`);
  });

  test("has the page and the catalogue that `serve` has", async () => {
    const served = async (/** @type {string} */ path) => (await fetch(server.address + path)).text();
    const own = filesIn(site);
    for (const path of filesIn(fileURLToPath(new URL("../../src/playground/page", import.meta.url))).keys()) {
      const text = String(own.get(path)).replace(/^ *<meta http-equiv="Content-Security-Policy".*\n/m, "");
      assert.equal(text === (await served(path)), path !== "server.js", path);
    }
    assert.match(String(own.get("index.html")), /content="default-src 'none';/);
    const { catalogue } = JSON.parse(String(own.get("introduction.json")));
    assert.deepEqual(catalogue, JSON.parse(await served("api/catalogue")));
  });

  test("answers each kind of question as `serve` does, in each language", async () => {
    await open();
    for (const [syntax, program] of Object.entries(RACES)) {
      const models = ["await", "sexp"].includes(syntax) ? { model: "tokio", against: "asyncio" } : undefined;
      for (const kind of KINDS) {
        const { problem } = await agreed(kind, { program, syntax, ...models });
        const isForPseudocode = ["vary", "why", "emit", "translate"].includes(kind);
        if (models || !isForPseudocode) assert.equal(problem, undefined, `${kind} of ${syntax}`);
      }
    }
    for (const [syntax, program] of AWKWARD) await agreed("compare", { program, syntax });
  });

  test("computes what `serve` does with the real languages' own values", async () => {
    await open();
    for (const folder of ["python/builtins", "javascript/builtins", "rust/library"]) {
      const files = filesIn(fileURLToPath(new URL(`../programs/${folder}`, import.meta.url)));
      assert.ok(files.size > 0);
      for (const [path, text] of files) await agreed("compare", { program: `${text}`, syntax: path.split(".").pop() });
    }
  });

  test("ends the worker of an older search when there is a newer edit", async () => {
    const address = await open();
    await page.addInitScript((endless) => {
      const searching = new Set();
      globalThis.Worker = class extends Worker {
        postMessage(/** @type {any} */ request) {
          super.postMessage(request);
          if (request.question.program !== endless || request.question.quick) return;
          document.body.dataset.searching = `${searching.add(this).size > 0}`;
        }
        terminate() {
          super.terminate();
          if (searching.delete(this)) document.body.dataset.searching = `${searching.size > 0}`;
        }
      };
    }, ENDLESS.program);
    await page.goto(`${address}#${new URLSearchParams(ENDLESS)}`);
    await page.locator("body[data-searching=true]").waitFor();
    await page.getByRole("textbox", { name: "Program" }).fill(SMALL.program);
    await page.locator("body[data-searching=false]").waitFor();
  });

  test("gives an incomplete answer at its limit of time", async () => {
    await open(limited({ seconds: 1 }));
    const { answer, problem } = await ask("compare", ENDLESS);
    assert.equal((answer ?? problem).stopped, "time");
  });

  test("gives an incomplete answer at its limit of memory", async () => {
    await open(limited({ mebibytes: 16 }));
    const { answer } = await ask("compare", HUNGRY);
    assert.deepEqual([answer.complete, answer.stopped], [false, "memory"]);
  });

  test("gives an incomplete answer if a worker overruns its time", async () => {
    await open({ ...limited({ seconds: 0 }), "worker.js": { body: "onmessage = () => { for (;;); }" } });
    const { problem } = await ask("compare", SMALL);
    assert.deepEqual([problem.complete, problem.stopped], [false, "time"]);
  });

  test("gives an incomplete answer if the browser has no more memory, and goes on", async () => {
    await open({ "awaitlab.wasm.gz": { body: withMostMemory(gunzipSync(module()), 80 << 20) } });
    const { problem } = await ask("compare", HUNGRY);
    assert.deepEqual([problem.complete, problem.stopped], [false, "memory"]);
    await answersStill();
  });

  test("gives an incomplete answer if the browser has no more stack, and goes on", async () => {
    await open();
    const { problem } = await ask("compare", { program: `${"!".repeat(50_000)}1`, syntax: "js" });
    assert.equal(problem.complete, false);
    assert.match(problem.message, /stack/);
    await answersStill();
  });

  test("works on a host that has the browser unpack the module", async () => {
    await open({ "awaitlab.wasm.gz": { headers: { "Content-Encoding": "gzip" } } });
    await answersStill();
  });

  for (const file of ["awaitlab.wasm.gz", "worker.js"]) {
    test(`tries again once ${file} has failed to load`, async () => {
      const instead = { [file]: { status: 503 } };
      await open(instead);
      assert.equal((await ask("compare", SMALL)).problem.transient, true);
      delete instead[file];
      await answersStill();
    });
  }
});

/**
 * A module whose memory cannot grow past some bytes, as on a small device.
 * @param {Buffer} module
 * @param {number} bytes between 8 MiB and 1 GiB, so that their pages take two bytes to write
 */
function withMostMemory(module, bytes) {
  const [MEMORY_SECTION, ONE_MEMORY, HAS_MAXIMUM, pages] = [5, 1, 1, bytes >> 16];
  for (let at = 8; ;) {
    const start = at++;
    let length = 0;
    for (let shift = 0; shift === 0 || module[at - 1] > 127; shift += 7) length |= (module[at++] & 127) << shift;
    if (module[start] === MEMORY_SECTION) {
      const least = module.subarray(at + 2, at + length);
      const section = [MEMORY_SECTION, length + 2, ONE_MEMORY, HAS_MAXIMUM, ...least, (pages & 127) | 128, pages >> 7];
      return Buffer.concat([module.subarray(0, start), Buffer.from(section), module.subarray(at + length)]);
    }
    at += length;
  }
}
