const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

async function fail() {
    throw "boom";
}

async function main() {
    const job = fail();
    const both = Promise.all([job, sleep(1)]);
    try {
        await job;
    } catch {
        say("caught ");
    }
    await sleep(1);
    say("end");
    await both;
}

await main();
