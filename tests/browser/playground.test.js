// The playground, as someone uses it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, beforeEach, test } from "node:test";
import { start } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

const RACE = `async fn say():
  print("A")
async fn main():
  let job = spawn say()
  print("B")
  await job`;

const UNBOUNDED = `let n = 0
let done = false
async fn count():
  while not done:
    n += 1
async fn main():
  let job = spawn count()
  done = true
  await job
  print(n)`;

const { address, browser, stop } = await start();
after(stop);

/** @type {Page} */
let page;
/** @type {string[]} */
let complaints;

beforeEach(async () => {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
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

const open = (/** @type {Record<string, string>} */ fields) => page.goto(`${address}#${new URLSearchParams(fields)}`);
const editor = () => page.getByRole("textbox", { name: "Program" });
const region = (/** @type {string} */ name) => page.getByRole("region", { name, exact: true });
const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
const row = (/** @type {string} */ model) => page.getByRole("row").filter({ hasText: model });

/**
 * Waits until the matching elements have just these texts.
 * @param {Locator} locator
 * @param {string[]} expected
 */
async function shows(locator, ...expected) {
  for (let tries = 0; tries < 600; tries++) {
    if (JSON.stringify(await locator.allTextContents()) === JSON.stringify(expected)) return;
    await page.waitForTimeout(50);
  }
  assert.deepEqual(await locator.allTextContents(), expected);
}

test("typing a program gives its outcomes, grouped", async () => {
  await open({ program: "" });
  await editor().pressSequentially('async fn main():\nlet job = spawn say()\nprint("B")\nawait job\n');
  await page.keyboard.press("Shift+Tab");
  await editor().pressSequentially('async fn say():\nprint("A")');
  await shows(row("asyncio").locator(".chip"), '"BA"');
  await shows(row("javascript").locator(".chip"), '"AB"');
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  await shows(page.getByRole("rowheader"), "asyncio, trio", "javascript, csharp", "swift, tokio, smol");
});

test("an error is shown in its place, until it is mended", async () => {
  await open({ program: 'async fn main():\n  print("😀" + oops)' });
  await shows(page.locator(".line.wrong u"), "oops");
  await page.getByRole("status").getByText("Line 2").waitFor();
  await editor().fill('async fn main():\n  print("fine")');
  await shows(page.locator(".groups .chip"), '"fine"');
  await shows(page.getByRole("status"), "");
});

test("a timeline steps forwards and back, by keyboard, and branches at a choice", async () => {
  await open({ program: RACE });
  await row("tokio").getByRole("button", { name: '"BA"' }).click();
  await button("tokio").click();
  await page.locator(".picture svg[aria-label*='tokio']").waitFor();
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page.locator(".sentence"), "main spawns say");
  await shows(page.locator(".line.current"), "  let job = spawn say()");
  await shows(region("Ready queue").getByRole("listitem"), "say");
  await shows(region("Threads").getByRole("listitem"), "root main");
  await shows(page.locator(".move").first().locator(".chip"), '"BA"');

  await page.keyboard.press("2");
  await shows(page.locator(".sentence"), "say starts");
  await shows(page.locator(".move").last().locator(".chip"), '"AB"');
  await page.locator(".move").last().click();
  await shows(page.locator(".printed"), "A");
  await shows(page.locator(".player header .chip"), '"AB"');

  await page.keyboard.press("ArrowLeft");
  await shows(page.locator(".sentence"), "say starts");
  await page.keyboard.press("End");
  await shows(page.locator(".printed"), "AB");
});

test("timers are in view, and a timeline can be saved", async () => {
  await open({ example: "spawn-outlives-function" });
  await page.locator(".picture").getByText("A", { exact: true }).click();
  await shows(page.locator(".sentence"), 'save prints "A"');
  await shows(region("Timers").getByRole("listitem"), "sleep(1) in main at\u00a01");
  const [download] = await Promise.all([page.waitForEvent("download"), button("Save SVG").click()]);
  assert.match(await readFile(await download.path(), "utf8"), /^<svg[^]*>top level</);
});

test("two runtimes are explained, with a timeline each", async () => {
  await open({ example: "eagerness", clock: "exact" });
  await page.getByRole("tab", { name: "Why" }).click();
  await page.getByLabel("First runtime").selectOption("javascript");
  await page.getByLabel("Second runtime").selectOption("asyncio");
  await shows(page.locator(".cause strong"), "eagerness", "eager", "lazy");
  await shows(page.locator(".player h2"), "javascript", "asyncio");
  await shows(page.locator(".player header .chip"), '"ABC"', '"CAB"');
  assert.equal(await page.locator(".picture svg").count(), 2);
});

test("changing a dimension changes the outcomes, or is refused with a reason", async () => {
  await open({ program: RACE, view: "design" });
  await shows(page.getByLabel("on time", { exact: true }), '"BA"');
  await button("eager").click();
  await shows(page.getByLabel("gained"), '"AB"');
  await shows(page.getByLabel("lost"), '"BA"');
  await shows(page.locator(".player header .chip"), '"AB"');

  await page.getByLabel("Runtime to start from").selectOption("trio");
  await button("terminated").click();
  await shows(page.locator(".at-fault h3"), "extent", "destruction");
});

test("a link holds the program and the view", async () => {
  const program = `# 100% & more: é + #1\n${RACE}`;
  await open({ view: "design" });
  await editor().fill(program);
  await page.getByLabel("Clock").selectOption("exact");
  await button("eager").click();
  await shows(page.locator(".player header .chip"), '"AB"');
  await button("End").click();
  await button("Copy link").click();
  await button("Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  page = await page.context().newPage();
  await page.goto(link);
  await shows(page.locator(".changed [aria-pressed=true]"), "eager");
  await shows(page.locator(".printed"), "AB");
  assert.deepEqual([await editor().inputValue(), await page.getByLabel("Clock").inputValue()], [program, "exact"]);
});

test("opening an example, or translating, does not lose the program", async () => {
  await open({});
  await editor().fill(RACE);
  await page.getByLabel("Examples").selectOption("lost-update");
  await shows(row("tokio").locator(".chip"), '"1"', '"2"');
  await page.getByLabel("Syntax").selectOption("sexp");
  await page.locator(".line", { hasText: "(os/block" }).waitFor();
  await page.goBack();
  await page.goBack();
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  assert.equal(await editor().inputValue(), RACE);
});

test("a hang is found, with its run, and the code is shown", async () => {
  await open({ program: "async fn main():\n  await Event().wait()", view: "findings" });
  await region("Findings").getByText("main waits").waitFor();
  await page.locator(".picture").getByText("stuck").waitFor();
  await editor().fill(RACE);
  await page.getByRole("tab", { name: "Code" }).click();
  await button("trio").click();
  await region("Code").locator("pre").first().filter({ hasText: "async def say" }).waitFor();
});

test("a newer edit cancels an older search", async () => {
  await open({ program: UNBOUNDED });
  await page.getByText("Still searching").waitFor();
  const cancelled = page.waitForEvent("requestfailed", (request) => request.postDataJSON().program === UNBOUNDED);
  await editor().fill(RACE);
  await cancelled;
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  await shows(page.getByText("Still searching"));
});

test("program text stays text", async () => {
  const markup = "<img src=x><b>";
  await open({ program: `async fn main():\n  print("${markup}")\n  assert false, "${markup}"` });
  await page.locator(".picture").getByText(markup, { exact: true }).waitFor();
  await button("End").click();
  await shows(page.locator(".printed"), markup);
  await page.getByRole("tab", { name: "Findings" }).click();
  await page.locator(".finding", { hasText: markup }).waitFor();
  assert.equal(await page.locator("main img, main b, #lines img, #lines b").count(), 0);
});

test("the keyboard gets out of the editor and round the views, and the theme switches", async () => {
  await open({});
  await page.locator(".picture").waitFor();
  await page.keyboard.press("e");
  await editor().and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await shows(page.getByRole("tab", { selected: true }), "Code");

  const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await ground();
  await page.getByLabel("Switch between light and dark").click();
  assert.notEqual(await ground(), light);
});
