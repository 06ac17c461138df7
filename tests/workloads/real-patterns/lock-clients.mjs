// Six identical clients sleep, update a counter under a lock, and sleep again.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const CLIENTS = 6;
let [last, count, done] = [Promise.resolve(), 0, 0];

function locked(work) {
  last = last.then(work);
  return last;
}

async function client() {
  await sleep(100);
  await locked(async () => {
    const seen = count;
    await sleep(100);
    count = seen + 1;
  });
  await sleep(100);
  await locked(() => (done += 1));
}

await Promise.all(Array.from({ length: CLIENTS }, client));
assert.deepEqual([count, done], [CLIENTS, CLIENTS]);
