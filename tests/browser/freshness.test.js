// Old answers never pass for new ones, and a failure is never the end.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  RACE,
  becomes,
  button,
  editor,
  languages,
  meddle,
  notice,
  open,
  page,
  region,
  row,
  settled,
  shows,
  tab,
  visit,
} from "./user.js";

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
const EDITED = RACE.replace('"A"', '"Z"');

const outOfDate = () => page.getByText("Out of date").filter({ visible: true });

test("a newer edit stops an older search", async () => {
  const meddling = await meddle();
  await open({ program: UNBOUNDED });
  await page.getByText("Still searching").waitFor();
  await editor().fill(RACE);
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  await shows(page.getByText("Still searching"));
  assert.ok(meddling.givenUp.some(([kind, program, quick]) => kind === "compare" && program === UNBOUNDED && !quick));
});

for (const [view, kind] of [
  ["outcomes", "compare"],
  ["outcomes", "trace"],
  ["why", "why"],
  ["design", "vary"],
  ["findings", "findings"],
  ["code", "emit"],
]) {
  test(`old results are marked until \`${kind}\` is answered, and if that fails it can be tried again`, async () => {
    const meddling = await meddle();
    await open({ program: RACE, view });
    await page
      .locator("#view")
      .locator(view === "outcomes" ? ".picture" : ".chip, .verdict, pre")
      .first()
      .waitFor();
    await shows(outOfDate());
    const release = meddling.hold(kind);
    await editor().fill(EDITED);
    await outOfDate().waitFor();

    meddling.failing = [kind];
    release();
    await page.getByText("No answer came").first().waitFor();
    meddling.failing = [];
    await button("Try again").first().click();
    await page
      .locator("#view")
      .getByText(view === "findings" ? "No hang" : /Z/)
      .first()
      .waitFor({ state: "attached" });
    await shows(page.getByText("No answer came").filter({ visible: true }));
    await shows(outOfDate());
  });
}

test("the code of a program that has since been broken is marked as old", async () => {
  await open({ program: RACE, view: "code" });
  await region("Code").getByText("say").first().waitFor();
  await tab("Outcomes").click();
  await editor().fill(`${RACE} +`);
  await tab("Code").click();
  await page.getByText("The reason is under the editor").waitFor();
  await shows(outOfDate(), "Out of date: what is below is for an earlier program.");
  await becomes(() => page.locator("#view").evaluate((view) => getComputedStyle(view).opacity), "0.4");
  await editor().fill(EDITED);
  await region("Code").getByText('"Z"').first().waitFor();
  await shows(outOfDate());
});

test("a translation that fails can be tried again", async () => {
  const meddling = await meddle();
  await open({ program: RACE });
  meddling.failing = ["translate"];
  await languages().selectOption("sexp");
  await notice().getByText("No answer came").waitFor();
  meddling.failing = [];
  await button("Try again").click();
  await page.locator(".line", { hasText: "(os/block" }).waitFor();
});

test("a page that fails to load says so, and can be tried again", async () => {
  await page.route("**/server.js", (route) => route.abort());
  await visit("#example=eagerness");
  await page.getByText("could not be loaded").waitFor();
  await page.unrouteAll();
  await button("Try again").click();
  await settled();
});
