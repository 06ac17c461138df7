// Arriving at the page, and bringing real code to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  RACE,
  button,
  editor,
  examples,
  holds,
  isInView,
  languages,
  notice,
  open,
  page,
  press,
  region,
  row,
  settled,
  shows,
  tab,
} from "./user.js";

const card = (/** @type {string} */ text) => page.locator(".groups .chip", { hasText: text });

test("the page opens on a real program that can hang, and says what everything is", async () => {
  await open({});
  await shows(page.locator(".verdict"), "2 outcomes, can hang");
  assert.equal(await languages().inputValue(), "python");
  await settled();
  for (const words of [
    "See everything that an async program can print",
    "Each box is what one run",
    "A row for each task",
  ]) {
    assert.ok(await isInView(page.getByText(words)), words);
  }
  await shows(
    page.locator("thead .label"),
    "The machine is idle, so timers are exact",
    "It stalls, so timers fire late",
  );
  await shows(page.locator("#clock :checked"), "busy: the machine may stall");
  await languages().selectOption("await");
  await shows(page.locator("#clock :checked, #workers :checked"), "late: any sleep may overrun", "a thread per task");
});

test("Help is about the language in hand, works while the program is broken, and its samples run", async () => {
  for (const [syntax, heading, output] of [
    ["await", "Writing pseudocode", '"b1a2"'],
    ["sexp", "Writing the calculus", '"ba"'],
  ]) {
    await open({ program: "(", syntax });
    await tab("Help").click();
    const section = page.locator("section[data-languages]:visible");
    await shows(section.getByRole("heading"), heading);
    await editor().fill(await section.locator("pre").innerText());
    await tab("Outcomes").click();
    await row("asyncio").getByRole("button", { name: output }).waitFor();
  }
});

test("an output reads as lines, which are marked against the usual one", async () => {
  await open({ example: "stale-search.js" });
  await shows(page.locator(".on-time .text"), "reply for ca", "reply for cat", "showing cat");
  await shows(page.locator(".late .printed-line"), "2reply for cat", "1↓reply for ca", "3−showing cat", "+showing ca");
  await card("+showing ca").click();
  await card("+showing ca").and(page.locator("[aria-pressed=true]")).waitFor();
  await press("End");
  await shows(page.locator(".printed"), "reply for cat\nreply for ca\nshowing ca\n");
  await region("Microtasks").waitFor();
});

test("pseudocode that prints lines is read as lines too, and a long shared stretch is folded", async () => {
  const program =
    RACE.replace('"A"', '"A\\n"').replace('"B"', '"B\\n"') + '\n  for i in range(20):\n    print(str(i) + "\\n")';
  await open({ program });
  await shows(row("javascript").locator(".text"), "A", "B", "0", "1", "16 unchanged lines", "18", "19");
});

const PASTED = {
  python: ['import asyncio\nasync def main():\n    """Says\n    if."""\n    print("py")\nasyncio.run(main())', "py"],
  javascript: ["const say = async () => console.log('js'); /* Says\n    if.*/\nsay();", "js"],
  typescript: ["const word: string = `ts`; /* Says\n    if.*/\nconsole.log(word);", "ts"],
  rust: ['/* Says\n    if.*/\nfn word<\'a>() -> &\'a str { "rs" }\nfn main() { println!("{}", word()); }', "rs"],
};

test("pasted code is recognised, run and coloured in its own language", async () => {
  await open({ program: RACE });
  for (const [syntax, [program, output]] of Object.entries(PASTED)) {
    await editor().fill(program);
    assert.equal(await languages().inputValue(), syntax);
    await shows(page.locator(".groups .text"), output);
    await page
      .locator("#lines")
      .locator(".comment, .string")
      .filter({ hasText: /^ +if\./ })
      .waitFor();
    await page.locator("#lines .string", { hasText: new RegExp(`^.${output}.$`) }).waitFor();
    await page.locator("#lines .keyword").first().waitFor();
    await shows(page.getByRole("tab"), "Outcomes", "Findings", "Help");
  }
  await editor().fill(RACE);
  await shows(row("tokio").locator(".chip"), '"AB"', '"BA"');
  await button("Read it as Rust").click();
  assert.deepEqual([await languages().inputValue(), await editor().inputValue()], ["rust", RACE]);
});

test("each language has examples, and every example is recognised as what it is", async () => {
  await open({});
  const groups = await examples()
    .locator("optgroup:has(option)")
    .evaluateAll((all) => all.map((own) => own.getAttribute("label")));
  assert.deepEqual(groups.slice(0, 4), ["Python", "JavaScript", "TypeScript", "Rust"]);
  const mistaken = await page.evaluate(async () => {
    const load = (/** @type {string} */ file) => import(new URL(file, location.href).href);
    const [{ catalogue }, { recognise }] = await Promise.all([load("server.js"), load("program/languages.js")]);
    return catalogue.examples.filter(
      (/** @type {{text: string, syntax: string}} */ own) => recognise(own.text) !== own.syntax,
    );
  });
  assert.deepEqual(mistaken, []);
  await languages().selectOption("rust");
  await shows(page.locator(".verdict"), "1 outcome, always hangs");
});

test("a file opens in the language of its name, and one that is no text is refused", async () => {
  await open({ program: RACE });
  const choose = (/** @type {string} */ name, /** @type {Buffer} */ buffer) =>
    page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer });
  await choose("picture.py", Buffer.from([0xff, 0xfe]));
  await notice().getByText("cannot be read as text").waitFor();
  await holds(RACE);
  await choose("mine.mts", Buffer.from("console.log(1);\r\nconsole.log(2);\r\n"));
  await shows(page.locator(".groups .text"), "1", "2");
  assert.equal(await languages().inputValue(), "typescript");
});
