// Three workers take five jobs from a list.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const jobs = [0, 1, 2, 3, 4];
const done = jobs.map(() => 0);

async function worker() {
  while (jobs.length > 0) {
    const job = jobs.shift();
    await sleep(100);
    done[job] += 1;
  }
}

await Promise.all([worker(), worker(), worker()]);
assert.deepEqual(done, [1, 1, 1, 1, 1]);
