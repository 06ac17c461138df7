// Four callers share one fetch. The first fetch fails, and a follower takes over.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

let [cached, flight, fetches] = [null, null, 0];

async function load() {
  const number = ++fetches;
  await sleep(200);
  if (number === 1) throw new Error("backend down");
  cached = "value";
}

async function get() {
  while (cached === null) {
    if (flight) await flight.catch(() => {});
    else await (flight = load().finally(() => (flight = null)));
  }
  return cached;
}

const results = await Promise.allSettled([get(), get(), get(), get()]);
assert.deepEqual([results.filter((result) => result.value).length, fetches], [3, 2]);
