// What the tests share: a fresh page for each, and ways to see and do what a user would.

import assert from "node:assert/strict";
import { after, afterEach, beforeEach } from "node:test";
import { start } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

/** Nothing is timed. This only ends a test that waits for what will never come. */
const PATIENCE = Number(process.env.AWAITLAB_PATIENCE ?? 90_000);

export const RACE = `async fn say():
  print("A")
async fn main():
  let job = spawn say()
  print("B")
  await job`;

const { address, browser, stop } = await start();
after(stop);

/** @type {Page} */
export let page;
/** @type {string[]} */
let complaints;

beforeEach(async () => {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.setDefaultTimeout(PATIENCE);
  complaints = [];
  context.on("weberror", (error) => complaints.push(String(error.error())));
  context.on("request", (request) => request.url().includes(address) || complaints.push(request.url()));
  context.on("console", (line) => line.text().includes("Content Security") && complaints.push(line.text()));
  page = await context.newPage();
});

afterEach(async () => {
  await page.context().close();
  assert.deepEqual(complaints, []);
});

/** Goes on in another tab of the same browser. */
export async function newTab() {
  page = await page.context().newPage();
}

/** @param {string} hash */
export const visit = (hash) => page.goto(address + hash);

/** @param {Record<string, string> | string} fields those of a link, or what it has after its `#` */
export async function open(fields) {
  await visit(`#${typeof fields === "string" ? fields : new URLSearchParams(fields)}`);
  await tab("Outcomes").waitFor();
}

export const editor = () => page.getByRole("textbox", { name: "Program" });
export const examples = () => page.getByLabel("Examples and drafts");
export const languages = () => page.getByLabel("Language");
export const remarks = () => page.getByRole("status", { name: "Remarks" });
export const notice = () => page.locator("#notice");
export const sentence = () => page.locator(".sentence");
export const region = (/** @type {string} */ name) => page.getByRole("region", { name, exact: true });
export const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
export const tab = (/** @type {string} */ name) => page.getByRole("tab", { name });
export const row = (/** @type {string} */ model) => page.getByRole("row").filter({ hasText: model });

/** @param {string[]} keys */
export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Waits until the view has its answers, and a timeline to step through. */
export async function settled() {
  await page.locator(".picture").first().waitFor();
  const isDone = () =>
    !document.querySelector("#progress:not([hidden])") && !/Still searching|perhaps more/.test(document.body.innerText);
  await becomes(() => page.evaluate(isDone), true);
}

/**
 * Waits until something has a value.
 * @template T
 * @param {() => Promise<T>} look
 * @param {T} expected
 */
export async function becomes(look, expected) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await page.waitForTimeout(25)) {
    if (JSON.stringify(await look()) === JSON.stringify(expected)) return;
  }
  assert.deepEqual(await look(), expected);
}

/**
 * Waits until the matching elements have just these texts.
 * @param {Locator} locator
 * @param {string[]} expected
 */
export const shows = (locator, ...expected) => becomes(() => locator.allTextContents(), expected);

/** @param {string} program */
export const holds = (program) => becomes(() => editor().inputValue(), program);

/** @param {"wrong" | "suspect" | "current"} kind */
export function markedLines(kind) {
  const numbers = (/** @type {Element[]} */ lines, /** @type {string} */ own) =>
    lines.flatMap((line, index) => (line.classList.contains(own) ? [index + 1] : []));
  return page.locator("#lines .line").evaluateAll(numbers, kind);
}

/**
 * Whether all of an element is on the screen, without scrolling.
 * @param {Locator} locator
 */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, left, bottom, right, height } = element.getBoundingClientRect();
    const view = element.closest("#view")?.getBoundingClientRect() ?? { top: 0 };
    return height > 0 && top >= Math.max(0, view.top) && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

/** Stands between the page and whatever answers it, be that a server or a worker. */
const GO_BETWEEN = `
  import * as real from "./server.js?real";
  export * from "./server.js?real";
  export async function ask(kind, question, signal) {
    signal?.addEventListener("abort", () => window.hungUp(kind, question.program, question.quick));
    if (await window.isToFail(kind)) return { problem: { message: "No answer came.", transient: true } };
    return real.ask(kind, question, signal);
  }`;

/** Lets a test fail questions, hold them up, and see which are given up. It must come before the page is opened. */
export async function meddle() {
  const meddling = { failing: /** @type {string[]} */ ([]), givenUp: /** @type {unknown[][]} */ ([]), hold };
  /** @type {Map<string, Promise<unknown>>} */
  const held = new Map();

  /**
   * Gives the function that lets the questions of this kind go on.
   * @param {string} kind
   */
  function hold(kind) {
    let release = () => {};
    held.set(kind, new Promise((resolve) => (release = () => resolve(null))));
    return release;
  }
  await page.exposeFunction("isToFail", async (/** @type {string} */ kind) => {
    await held.get(kind);
    return meddling.failing.includes(kind);
  });
  await page.exposeFunction("hungUp", (/** @type {unknown[]} */ ...question) => meddling.givenUp.push(question));
  await page.route("**/server.js", (route) => route.fulfill({ contentType: "text/javascript", body: GO_BETWEEN }));
  return meddling;
}
