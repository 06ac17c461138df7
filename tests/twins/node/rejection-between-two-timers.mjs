const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

async function fail() {
    await sleep(1);
    say("A");
    throw "boom";
}

async function main() {
    const job = fail();
    await sleep(1);
    try {
        await job;
    } catch {
        say("caught");
    }
}

await main();
