import { setTimeout } from "node:timers/promises";

async function work(signal) {
    await setTimeout(500, undefined, { signal });
}

const controller = new AbortController();
work(controller.signal);
controller.abort();
await setTimeout(100);
process.stdout.write("survived");
