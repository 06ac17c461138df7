const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

let left = 2;

async function job(ticks, name) {
    await sleep(ticks);
    say(name);
    left -= 1;
}

async function main() {
    job(3, "B");
    job(1, "A");
    while (left > 0) await sleep(0);
    say(" done");
}

await main();
