const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));
const block = (ticks) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ticks * TICK);

async function after(ticks, name) {
    await sleep(ticks);
    say(name);
}

async function hog() {
    await after(4, "A");
    block(4);
}

async function main() {
    hog();
    after(5, "B");
    block(3);
    after(4, "C");
}

await main();
