// The page on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, isInView, open, page, settled, tab } from "./user.js";

/** What sticks out at the side. A timeline and a listing scroll within themselves. */
function overflowing() {
  const sticksOut = (/** @type {Element[]} */ all) =>
    all.filter((part) => part.getBoundingClientRect().right > innerWidth).map((part) => part.textContent);
  return page.locator("body :not(.timeline *, pre *)").evaluateAll(sticksOut);
}

for (const [example, views] of Object.entries({
  "three-tasks": ["Outcomes", "Why", "Design", "Findings", "Code", "Help"],
  "missed-signal.py": ["Outcomes", "Findings", "Help"],
})) {
  test(`at 390 px, every view of ${example} is in reach and fits`, async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open({ example });
    await settled();
    assert.deepEqual(
      await Promise.all(views.map((name) => isInView(tab(name)))),
      views.map(() => true),
    );
    const widths = await page
      .locator(".groups .chips:has(.chip)")
      .evaluateAll((all) => all.map((own) => own.clientWidth));
    assert.ok(widths.length > 1 && widths.every((width) => width > 340), String(widths));
    await button("Next choice").click();
    await page.locator(".move").first().waitFor();
    for (const name of views) {
      await tab(name).click();
      await page.locator("#progress").waitFor({ state: "hidden" });
      assert.deepEqual(await overflowing(), [], name);
    }
  });
}
