const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));
const block = (ticks) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ticks * TICK);

async function after(ticks, name) {
    await sleep(ticks);
    say(name);
}

function timeout(ticks, work) {
    const { promise, reject } = Promise.withResolvers();
    const timer = setTimeout(reject, ticks * TICK);
    return Promise.race([work, promise]).finally(() => clearTimeout(timer));
}

async function work() {
    await null;
    after(3, "B");
    block(2);
    after(2, "C");
}

async function main() {
    await timeout(2, work());
    block(3);
}

await main();
