// Why, Design and Code, and what each view keeps to itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  RACE,
  becomes,
  button,
  editor,
  isInView,
  languages,
  open,
  page,
  press,
  region,
  row,
  settled,
  shows,
  tab,
} from "./user.js";

const pair = () => Promise.all(["First runtime", "Second runtime"].map((label) => page.getByLabel(label).inputValue()));

test("two runtimes are explained, and their timelines stay side by side as both are stepped", async () => {
  await open({ example: "eagerness", clock: "exact" });
  await tab("Why").click();
  await page.getByLabel("First runtime").selectOption("javascript");
  await page.getByLabel("Second runtime").selectOption("asyncio");
  await shows(page.locator(".cause strong"), "eagerness", "eager", "lazy");
  await shows(page.locator(".player h2"), "javascript", "asyncio");
  await shows(page.locator(".player header .chip"), '"ABC"', '"CAB"');
  await settled();
  for (const player of await region("Run").all()) {
    await player.getByRole("button", { name: "Step", exact: true }).click();
    await press("End");
  }
  await shows(page.locator(".printed"), "ABC", "CAB");
  const timelines = await page.locator(".timeline").all();
  const [left, right] = await Promise.all(timelines.map((own) => own.boundingBox()));
  assert.ok(left && right && left.y === right.y && left.x + left.width < right.x);
  assert.deepEqual(await Promise.all(timelines.map(isInView)), [true, true]);
});

test("Why never holds a runtime against itself", async () => {
  await open({ program: RACE });
  await row("tokio").getByRole("button", { name: '"AB"' }).click();
  await button("tokio").click();
  await tab("Why").click();
  await becomes(pair, ["asyncio", "tokio"]);
  await page.getByLabel("First runtime").selectOption("tokio");
  await becomes(pair, ["tokio", "asyncio"]);
});

test("changing a dimension changes the outcomes, or is refused with a reason", async () => {
  await open({ program: RACE, view: "design" });
  await shows(page.getByLabel("On time", { exact: true }), '"BA"');
  await button("eager").click();
  await shows(page.getByLabel("Gained"), '"AB"');
  await shows(page.getByLabel("Lost"), '"BA"');
  await shows(page.locator(".player header .chip"), '"AB"');

  await page.getByLabel("Runtime to start from").selectOption("trio");
  await button("terminated").click();
  await shows(page.locator(".at-fault h3"), "extent", "destruction");
});

test("each view is as it was left", async () => {
  await open({ program: RACE, view: "design" });
  await button("eager").click();
  await tab("Outcomes").click();
  await row("csharp").getByRole("button").click();
  await button("csharp").click();
  await page.locator(".picture svg[aria-label*='csharp']").waitFor();
  await press("End");
  await tab("Design").click();
  await shows(page.locator(".player h2"), "asyncio, changed");
  await shows(page.locator(".changed [aria-pressed=true]"), "eager");
  await tab("Outcomes").click();
  await shows(page.locator(".player header [aria-pressed=true]"), "csharp");
  await shows(page.locator(".printed"), "AB");
});

for (const [view, place] of [
  ["outcomes", ".groups"],
  ["why", ".both > .stack"],
  ["design", ".card"],
  ["outcomes", ".moves"],
]) {
  test(`a list of outcomes in ${place} can be made longer, until it has them all`, async () => {
    await open({ example: "three-tasks", clock: "exact", model: "tokio", view });
    await settled();
    if (place === ".moves") await press("Shift+ArrowRight");
    const more = page
      .locator(place)
      .getByRole("button", { name: /^Show more: \d+ in all$/ })
      .first();
    const total = Number(/\d+/.exec(String(await more.textContent())));
    const lengths = () =>
      page.locator(`${place} .chips:not(:has(.link))`).evaluateAll((all) => all.map((own) => own.children.length));
    assert.ok(!(await lengths()).includes(total));
    await more.click();
    await becomes(async () => (await lengths()).includes(total), true);
  });
}

test("each click lists more, until hundreds are all there", async () => {
  const program =
    'async fn main():\n  for i in range(2):\n    print(choose("a", "b", "c", "d", "e", "f") + choose("1", "2", "3", "4"))';
  await open({ program });
  for (const listed of [12, 48, 192]) {
    await becomes(() => page.locator(".groups .chip").count(), listed);
    await button("Show more: 576 in all").click();
  }
  await becomes(() => page.locator(".groups .chip").count(), 576);
  await shows(page.getByText("576 in all"));
});

test("Code names the language, and has Copy in view", async () => {
  await open({ example: "timeout-nested", view: "code" });
  for (const [model, language, file] of [
    ["trio", "Python", /py$/],
    ["csharp", "C#", /cs$/],
    ["swift", "Swift", /swift$/],
    ["javascript", "JavaScript", /js$/],
    ["tokio", "Rust", /rs$/],
  ]) {
    await button(String(model)).click();
    await shows(region("Code").getByRole("heading"), `In ${language}, for ${model}`);
    assert.ok(await isInView(region("Code").getByRole("button", { name: file })));
  }
  await region("Code").getByRole("button", { name: "Copy" }).click();
  await button("Copied").waitFor();
  await editor().fill("");
  await press("Control+v");
  await becomes(() => languages().inputValue(), "rust");
});

test("the theme switches", async () => {
  await open({ program: RACE });
  const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await ground();
  await page.getByLabel("Switch between light and dark").click();
  assert.notEqual(await ground(), light);
});
