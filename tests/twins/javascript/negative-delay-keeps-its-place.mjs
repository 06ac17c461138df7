const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

async function after(ticks, name) {
    await sleep(ticks);
    say(name);
}

async function main() {
    after(0, "A");
    after(-2, "B");
    after(-1, "C");
    await null;
    say("M");
}

await main();
