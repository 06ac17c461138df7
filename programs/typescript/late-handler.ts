// Does this try catch the error of either request?
// One can fail while the other is still being awaited.

import { setTimeout as sleep } from "node:timers/promises";

async function user(): Promise<string> {
  await sleep(10);
  await sleep(10);
  return "a user";
}

async function orders(): Promise<string[]> {
  await sleep(100);
  throw new Error("no orders");
}

try {
  const [first, second] = [user(), orders()];
  console.log("got", await first);
  console.log("got", await second);
} catch (error) {
  console.log("caught", (error as Error).message);
}

// expect node exact outcomes: "got a user\ncaught no orders\n"
// expect node busy outcomes: "" error "Error: no orders", "got a user\ncaught no orders\n"
