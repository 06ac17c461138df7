// Links, of today and of the first release.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RACE, button, editor, holds, newTab, notice, open, page, press, region, row, shows } from "./user.js";

test("a link holds the program and the view", async () => {
  const program = `# 100% & more: é + #1\n${RACE}`;
  await open({ program: "", view: "design" });
  await editor().fill(program);
  await page.getByLabel("Clock").selectOption("exact");
  await button("eager").click();
  await shows(page.locator(".player header .chip"), '"AB"');
  await button("End").click();
  await button("Copy link").click();
  await button("Copied").waitFor();
  await editor().fill("");
  await press("Control+v");
  const link = await editor().inputValue();

  await newTab();
  await page.goto(link);
  await shows(page.locator(".changed [aria-pressed=true]"), "eager");
  await shows(page.locator(".printed"), "AB");
  assert.deepEqual([await editor().inputValue(), await page.getByLabel("Clock").inputValue()], [program, "exact"]);
});

test("the address holds the language of real code", async () => {
  await open({});
  await editor().fill('console.log("mine")');
  await page.waitForURL(/mine/);
  await page.reload();
  await shows(page.locator(".groups .text"), "mine");
});

test("a link that leads nowhere says so", async () => {
  await open({ example: "no-such-thing", view: "why" });
  await shows(notice().locator("p"), "There is no example called no-such-thing, so this is missed-signal.py instead. ");
  await open("example=eagerness&clock=fast&run=%7B%22outp");
  await notice().getByText("it was opened without its clock and run").waitFor();
  await open({ program: RACE, run: '{"output":"never"}' });
  await page.getByText("asyncio does not have this outcome").waitFor();
  await button("Show another run").click();
  await shows(page.locator(".player header .chip"), '"BA"');
});

test("links of the first release open on the same program, settings, view, run and step", async () => {
  await open("example=spawn-outlives-function");
  await shows(row("smol").locator(".chip"), '"C"', '"AC"', '"CA"', '"ABC"', '"ACB"', '"CAB"');

  await open(
    "example=lost-update&model=tokio&run=%7B%22schedule%22%3A%22s1%3A10100100101100100%22%2C%22step%22%3A4%7D",
  );
  await page.locator(".picture svg[aria-label*='tokio']").waitFor();
  await shows(page.locator(".player header .chip"), '"1"');
  await page.getByText("step 4 ·").waitFor();

  await open(
    "example=spawn-outlives-function&model=smol&run=%7B%22output%22%3A%22CAB%22%2C%22ending%22%3A%22value+null%22%7D",
  );
  await shows(page.locator(".player header .chip"), '"CAB"');

  await open("example=eagerness&clock=exact&view=why&model=javascript&against=asyncio&otherRun=%7B%22step%22%3A3%7D");
  await shows(page.locator(".player header .chip"), '"ABC"', '"CAB"');
  await region("Run").last().getByText("step 3 ·").waitFor();

  await open("example=eagerness&view=why&model=tokio");
  await shows(page.locator(".player h2"), "tokio", "asyncio");

  await open("example=eagerness&clock=exact&view=design&changes=%7B%22eagerness%22%3A%22eager%22%7D");
  await shows(page.getByLabel("Gained"), '"ABC"');

  await open("example=spawn-outlives-function&view=findings&finding=1");
  await page.locator(".finding[aria-pressed=true]", { hasText: "handle is dropped" }).waitFor();

  await open("program=async+fn+main%28%29%3A%0A++print%28%22%C3%A9%22%29&workers=2&view=code&model=trio");
  await shows(region("Code").getByRole("heading"), "In Python, for trio");
  await holds('async fn main():\n  print("é")');
  assert.equal(await page.getByLabel("Workers").inputValue(), "2");

  await open("program=%28os%2Fblock+%28%28async%2Flambda+%28%29+%28print+%22S%22%29%29%29%29&syntax=sexp");
  await shows(page.locator(".groups .chip"), '"S"');
});
