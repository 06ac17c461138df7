const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));
const block = (ticks) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ticks * TICK);

async function after(ticks, name) {
    await sleep(ticks);
    say(name);
}

async function main() {
    after(0, "A");
    after(1, "B");
    block(2);
    after(-1, "C");
    block(1);
}

await main();
