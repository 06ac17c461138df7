// The keys do what the page says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RACE, editor, holds, open, page, press, row, sentence, settled, shows } from "./user.js";

const focused = () => page.evaluate(() => document.activeElement?.id);

test("typing indents as the program goes, and gives its outcomes, grouped", async () => {
  await open({ program: "" });
  await editor().pressSequentially('async fn main():\nlet job = spawn say()\nprint("B")\nawait job\n');
  await press("Shift+Tab");
  await editor().pressSequentially('async fn say():\nprint("A")');
  await shows(row("asyncio").locator(".chip"), '"BA"');
  await shows(row("javascript").locator(".chip"), '"AB"');
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  await shows(page.getByRole("rowheader"), "asyncio, trio", "javascript, csharp", "swift, tokio, smol");
});

test("the arrows step after a choice from any menu, and leave the choice alone", async () => {
  for (const [view, label, option] of [
    ["outcomes", "Examples and drafts", "eagerness"],
    ["outcomes", "Clock", "exact"],
    ["design", "Runtime to start from", "trio"],
    ["why", "First runtime", "trio"],
  ]) {
    await open({ program: RACE, view });
    await page.getByLabel(label).focus();
    await page.getByLabel(label).selectOption(option);
    await settled();
    await press("ArrowRight");
    await page.locator(".now", { hasText: /step \d/ }).waitFor();
    await press("End", "Home", "ArrowLeft");
    await shows(sentence().first(), "Nothing has run yet");
    await press("e");
    assert.deepEqual([await page.getByLabel(label).inputValue(), await focused()], [option, "program"]);
  }
});

test("Tab passes through the editor either way, and indents only once it is in use", async () => {
  await open({ program: RACE });
  await editor().click();
  await press("Control+End", "Escape");
  await page.getByLabel("Clock").focus();
  await press("Shift+Tab");
  assert.equal(await focused(), "program");
  await press("Shift+Tab");
  assert.equal(await focused(), "syntax");
  await press("Tab", "Tab");
  assert.deepEqual([await focused(), await editor().inputValue()], ["clock", RACE]);
  await press("e", "Control+End", "Shift+Tab");
  await holds(RACE.replace("  await job", "await job"));
});

test("Esc leaves the editor for the run, and the arrows go round the tabs once Tab has got there", async () => {
  await open({ program: RACE });
  await settled();
  await press("e", "Escape", "ArrowRight");
  await page.locator(".now", { hasText: /step \d/ }).waitFor();
  await press("Tab", "ArrowLeft");
  await shows(page.getByRole("tab", { selected: true }), "Help");
});
