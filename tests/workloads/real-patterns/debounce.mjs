// A search box waits for typing to pause, and drops a stale reply.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

let [latest, shown] = [0, 0];

async function onKey(number) {
  await sleep(200);
  if (number !== latest) return;
  const result = await sleep(300, number);
  if (number === latest) shown = result;
}

const searches = [];
for (const gap of [100, 300, 100, 300, 100]) {
  searches.push(onKey(++latest));
  await sleep(gap);
}
await Promise.all(searches);
assert.equal(shown, 5);
