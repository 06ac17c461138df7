const TICK = 50;
const say = (text) => process.stdout.write(text);
const block = (ticks) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ticks * TICK);

async function main() {
    block(-1);
    say("ok");
}

await main();
