// Mistakes and findings are shown where they are, with what to do.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  RACE,
  becomes,
  button,
  editor,
  examples,
  holds,
  markedLines,
  open,
  page,
  remarks,
  shows,
  tab,
} from "./user.js";

test("an error is shown in its place, until it is mended", async () => {
  await open({ program: 'async fn main():\n  print("😀" + oops)' });
  await shows(page.locator(".line.wrong u"), "oops");
  await remarks().getByRole("button", { name: "Line 2" }).click();
  await page.keyboard.type("!");
  await holds('async fn main():\n  !print("😀" + oops)');
  await editor().fill('async fn main():\n  print("fine")');
  await shows(page.locator(".groups .chip"), '"fine"');
  await shows(remarks(), "");
  assert.deepEqual(await markedLines("wrong"), []);
});

/**
 * Types a program, which must get a remark at just one line.
 * @param {string} program
 * @param {number} line
 * @param {RegExp} words
 */
async function isFaulted(program, line, words) {
  await editor().fill(program);
  await remarks()
    .filter({ hasText: words })
    .getByRole("button", { name: `Line ${line}` })
    .first()
    .waitFor();
  assert.deepEqual(await markedLines("wrong"), [line]);
}

test("a fault at run time is marked in the editor, with what to write", async () => {
  await open({ program: RACE });
  await isFaulted(
    "async fn get():\n  return 1\nasync fn main():\n  let x = get()\n  print(x + 1)",
    5,
    /not awaited.*write await before it/,
  );
  await isFaulted("fn main():\n  await sleep(1)", 2, /async fn/);
  await isFaulted('async fn main():\n  let n = 1\n  print("n is " + n)', 3, /write str\(x\)/);
  await shows(page.locator(".groups .chip"), '"" fault at line 3');
  const colour = await page.locator(".groups .chip").evaluate((chip) => getComputedStyle(chip).borderColor);
  assert.notEqual(colour, "rgba(0, 0, 0, 0)", "it is not drawn as a good outcome is");
});

test("a fault says which runtimes have it, if some do not", async () => {
  await open({ example: "futurelock", clock: "exact" });
  await shows(remarks().locator(".remark", { hasText: "before borrowing it" }).locator(".label"), "asyncio, trio");
});

test("futurelock is marked where it waits, where the lock is held, and where that future was made", async () => {
  await open({ example: "futurelock", clock: "exact" });
  const hang = remarks().locator(".remark", { hasText: "nothing can wake one" });
  await hang.waitFor();
  assert.match(
    await hang.innerText(),
    /Line 21\s+main waits[^]*Line 11\s+main holds[^]*Line 19\s+main makes the future/,
  );
});

test("habits from Python get their own line and cause", async () => {
  await open({ program: RACE });
  await isFaulted('async fn main():\nprint("A")', 2, /not indented/);
  await isFaulted("async fn main():\n  pass\n  print([x for x in [1]])", 3, /no comprehensions/);
  await isFaulted("async fn main():\n  print(min(1, 2))", 2, /no built-in min/);
  await isFaulted("async fn main():\n  pass\n  yield 1", 3, /write await yield\(\)/);
  await editor().fill("fn twice(n=2):\n  return 2 * n\nasync fn main():\n  print(twice())");
  await shows(page.locator(".groups .chip"), '"4"');
});

test("Python that is taken for pseudocode comes with an offer to read it as Python", async () => {
  const program = "import asyncio\nasync def main():\n    print(min([x for x in (1, 2)]))\nasyncio.run(main())";
  await open({ program });
  await remarks().getByRole("button", { name: "Read it as Python" }).click();
  await shows(page.locator(".groups .text"), "1");
  await holds(program);
});

test("findings are marked in the editor, and lead to their runs", async () => {
  await open({ example: "missed-signal.py" });
  await becomes(() => markedLines("wrong"), [12, 23]);
  await remarks().getByText("client waits to be notified").waitFor();
  await remarks().getByRole("button", { name: "See how" }).click();
  await shows(page.getByRole("tab", { selected: true }), "Findings1");
  await page.locator(".picture").getByText("stuck").first().waitFor();

  await examples().selectOption("spawn-outlives-function");
  await becomes(() => markedLines("suspect"), [3]);
  assert.deepEqual(await markedLines("wrong"), []);

  await editor().fill('async function main() {\n  throw new Error("oops");\n}\nmain();');
  await becomes(() => markedLines("wrong"), [2]);
});

test("program text stays text", async () => {
  const markup = "<img src=x><b>";
  await open({ program: "" });
  await editor().fill(`# ${markup}\nasync fn main():\n  print("${markup}\\n")\n  assert false, "${markup}"`);
  await page.locator(".picture text", { hasText: markup }).waitFor();
  await button("End").click();
  await shows(page.locator(".printed"), `${markup}\n`);
  await shows(page.locator(".groups .text"), markup);
  await tab("Findings").click();
  await page.locator(".finding", { hasText: markup }).waitFor();
  assert.equal(await page.locator(":is(main, #writing) :is(img, b)").count(), 0);
});
