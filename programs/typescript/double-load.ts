// Can a cache load the same key twice?
// It is filled only after the await.

import { setTimeout as sleep } from "node:timers/promises";

const cache = new Map<string, number>();

async function get(key: string): Promise<number> {
  if (!cache.has(key)) {
    console.log("loading", key);
    await sleep(50);
    cache.set(key, key.length);
  }
  return cache.get(key)!;
}

async function visit(delay: number): Promise<void> {
  await sleep(delay);
  console.log("got", await get("home"));
}

await Promise.all([visit(10), visit(200)]);

// expect node exact outcomes: "loading home\ngot 4\ngot 4\n"
// expect node busy outcomes: "loading home\ngot 4\ngot 4\n",
//   "loading home\nloading home\ngot 4\ngot 4\n"
