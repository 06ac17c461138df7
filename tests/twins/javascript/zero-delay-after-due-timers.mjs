const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));
const block = (ticks) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ticks * TICK);

async function after(ticks, name) {
    await sleep(ticks);
    say(name);
}

async function first() {
    await after(1, "A");
    await after(0, "Z");
}

async function main() {
    first();
    after(2, "B");
    block(3);
}

await main();
