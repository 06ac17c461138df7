// Following a run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RACE, button, markedLines, open, page, press, region, row, sentence, settled, shows } from "./user.js";

const items = (/** @type {string} */ name) => region(name).getByRole("listitem");

/** @param {number} tasks */
const crowd = (tasks) => `async fn worker(name, delay):
  await sleep(delay)
async fn main():
  let jobs = []
  for i in range(${tasks}):
    jobs.append(spawn worker(i, i + 1))
  await all(jobs)`;

/**
 * Steps on until a list of the machine has so many rows.
 * @param {string} name
 * @param {number} rows
 */
async function stepUntil(name, rows) {
  while ((await items(name).count()) < rows) await button("Step").click();
}

test("a timeline steps forwards and back, by keyboard, and branches at a choice", async () => {
  await open({ program: RACE });
  await row("tokio").getByRole("button", { name: '"BA"' }).click();
  await button("tokio").click();
  await page.locator(".picture svg[aria-label*='tokio']").waitFor();
  await press("Shift+ArrowRight");
  await shows(sentence(), "main spawns say");
  await shows(page.locator(".line.current"), "  let job = spawn say()");
  await shows(items("Ready queue"), "say");
  await shows(items("Threads"), "root main");
  await settled();
  await shows(page.locator(".move").first().locator(".chip"), '"BA"');

  await press("2");
  await shows(sentence(), "say starts");
  await settled();
  await shows(page.locator(".move").last().locator(".chip"), '"AB"');
  await page.locator(".move > button").last().click();
  await shows(page.locator(".printed"), "A");
  await shows(page.locator(".player header .chip"), '"AB"');

  await press("ArrowLeft");
  await shows(sentence(), "say starts");
  await press("End");
  await shows(page.locator(".printed"), "AB");
});

/** The picture that the page gives to be saved. */
async function saved() {
  const picture = await page.evaluateHandle(() => {
    const { promise, resolve } = Promise.withResolvers();
    URL.createObjectURL = (blob) => (resolve(/** @type {Blob} */ (blob).text()), "#");
    HTMLAnchorElement.prototype.click = () => {};
    return { promise };
  });
  await button("Save SVG").click();
  return String(await picture.evaluate(({ promise }) => promise));
}

test("a click in a timeline goes to that step, and the timeline can be saved", async () => {
  await open({ example: "spawn-outlives-function" });
  await page.locator(".picture").getByText("A", { exact: true }).click();
  await shows(sentence(), 'save prints "A"');
  await items("Timers")
    .filter({ hasText: /main.* at\s1$/ })
    .waitFor();
  assert.match(await saved(), /^<svg[^]*>top level</);
});

test("each timer and each queued job says which task it is for, in full", async () => {
  await open({ program: crowd(6), clock: "exact" });
  await settled();
  for (const name of ["Ready queue", "Timers"]) {
    await stepUntil(name, 6);
    const tasks = (await items(name).allTextContents()).map((text) => /worker(#\d)?/.exec(text)?.[0]);
    assert.deepEqual(tasks, ["worker", "worker#2", "worker#3", "worker#4", "worker#5", "worker#6"]);
    assert.ok(await items(name).evaluateAll((rows) => rows.every((own) => own.scrollWidth <= own.clientWidth)));
  }
});

test("with fifty tasks, each cut is stated", async () => {
  const program = `import asyncio
async def main():
    await asyncio.gather(*[asyncio.sleep(i + 1) for i in range(50)])
asyncio.run(main())`;
  await open({ program, syntax: "python", clock: "exact" });
  await page.getByText("Only the first 40 of 52 tasks have rows").waitFor();
  await page.getByText("Scroll for all 40 rows").waitFor();
  await page.locator(".picture").getByText("t = 1 s", { exact: true }).click();
  await region("Tasks").getByText("(52; scroll for all)").waitFor();
  assert.equal(await items("Tasks").count(), 52);
  assert.match(await saved(), /the first 40 of 52 lanes/);
});

test("futurelock is told in plain sentences, at the lines that matter", async () => {
  await open({ example: "futurelock", model: "tokio", clock: "exact" });
  await settled();
  const told = [];
  while (await button("Step").isEnabled()) {
    await button("Step").click();
    told.push(`${await markedLines("current")}: ${await sentence().textContent()}`);
  }
  const story = told.join("\n");
  assert.match(
    story,
    /^6: hold acquires lock$[^]*^11: main gets in line for lock[^]*^6: hold hands lock over to main/m,
  );
  assert.match(String(told.at(-1)), /^21: main waits for lock, which was handed to its own earlier call on line 20$/);
  assert.doesNotMatch(story, /applies|uses the/);
  await page.getByText("The run hangs here").waitFor();
});

test("a step that does too much for one sentence is told in full below it", async () => {
  await open({ program: "for word in 'abcdef':\n    print(word)\nraise ValueError", syntax: "python" });
  await settled();
  await press("ArrowRight");
  await page.locator(".events").getByText('prints "f"').waitFor();
});

test("a hang is reached however many steps come before it, and they can be gone back through", async () => {
  const program =
    'async fn main():\n  print("A")\n  for i in range(300):\n    await sleep(1)\n  print("B")\n  await Event().wait()';
  await open({ program, clock: "exact" });
  await page.getByText("These are steps 1 to 600 of a longer run").waitFor();
  await button("Later steps").click();
  await page.getByText("step 601 ·").waitFor();
  await press("End");
  await page.getByText("The run hangs here").waitFor();
  await shows(page.locator(".printed"), "AB");
  await page.locator(".picture").getByText("stuck").waitFor();
  await button("Earlier steps").click();
  await shows(page.locator(".printed"), "A");
  await press("Home");
  await shows(sentence(), "Nothing has run yet");
});
