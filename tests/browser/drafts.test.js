// No edit is ever lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  RACE,
  becomes,
  button,
  editor,
  examples,
  holds,
  languages,
  newTab,
  notice,
  open,
  page,
  press,
  row,
  shows,
} from "./user.js";

const drafts = () => examples().locator("optgroup[label='Your drafts'] option");

/** Opens an example, and types a line at its top. */
async function editAnExample() {
  await examples().selectOption("eagerness");
  const original = await editor().inputValue();
  await editor().click();
  await press("Control+Home");
  await page.keyboard.type("# mine\n");
  return { original, edited: `# mine\n${original}` };
}

async function openDraft(index = 0) {
  await examples().selectOption(await drafts().nth(index).getAttribute("value"));
}

test("an edit outlives Back, another example and the closing of its tab", async () => {
  await open({ example: "lost-update" });
  const { edited } = await editAnExample();
  await page.goBack();
  await becomes(() => examples().inputValue(), "lost-update");
  await examples().selectOption("three-tasks");
  await newTab();
  await open({ example: "lost-update" });
  assert.equal(await drafts().count(), 1);
  assert.match(String(await drafts().textContent()), /^Draft: mine \(pseudocode, /);
  await openDraft();
  await holds(edited);
});

test("one undo comes back from any number of examples, and more undo the typing", async () => {
  await open({ example: "lost-update" });
  const { original, edited } = await editAnExample();
  await examples().focus();
  await press(...Array(55).fill("ArrowDown"));
  const [last, name] = [await editor().inputValue(), await examples().inputValue()];
  assert.equal(await examples().locator("option").nth(56).getAttribute("value"), name);
  await press("Control+z");
  await holds(edited);
  await press("Control+Shift+z");
  await holds(last);
  await button("Undo").click();
  await editor().focus();
  await press("Control+z", "Control+z");
  await holds(original);
  await button("Redo").click();
  await holds(`# mine${original}`);
});

test("pasting over a draft keeps it, and two tabs that edit one draft keep both versions", async () => {
  await open({ program: "" });
  await editor().fill(RACE);
  const first = page;
  await newTab();
  await open({ program: RACE });
  await editor().fill(`${RACE} # second`);
  await first.bringToFront();
  await first.getByRole("textbox").fill(`${RACE} # first`);
  await page.bringToFront();
  await editor().fill("console.log(1)");
  await becomes(() => drafts().count(), 3);
  const kept = [];
  for (const index of [0, 1, 2]) kept.push(await openDraft(index).then(() => editor().inputValue()));
  assert.deepEqual(kept, ["console.log(1)", `${RACE} # first`, `${RACE} # second`]);
});

test("a draft that is deleted can be brought back", async () => {
  await open({ program: "" });
  await editor().fill(RACE);
  await button("Delete draft").click();
  await shows(drafts());
  await button("Bring it back").click();
  await holds(RACE);
  assert.equal(await drafts().count(), 1);
});

test("the user is told if the browser will keep no drafts", async () => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await open({ program: "" });
  await editor().fill(RACE);
  await notice().getByText("no room for drafts").waitFor();
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
});

test("a translation and back restores the comments, and Back retraces it", async () => {
  const program = `# Which is first?\n${RACE}  # joins`;
  await open({ program });
  await languages().selectOption("sexp");
  await page.locator(".line", { hasText: "(os/block" }).waitFor();
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  const translation = await editor().inputValue();
  await languages().selectOption("await");
  await holds(program);
  await page.goBack();
  await holds(translation);
});

test("undo goes back from a translation to the example that it was made from", async () => {
  await open({ program: RACE });
  await examples().selectOption("eagerness");
  await languages().selectOption("sexp");
  await notice().getByText("A translation has no comments").waitFor();
  await button("Undo").click();
  await becomes(() => examples().inputValue(), "eagerness");
});

test("what cannot be translated stays as it is", async () => {
  await open({ program: "async fn main(:" });
  await languages().selectOption("sexp");
  await notice().getByText("cannot be translated").waitFor();
  await becomes(() => languages().inputValue(), "await");
  await holds("async fn main(:");
});
