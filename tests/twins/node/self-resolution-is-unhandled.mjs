const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

let job;

async function itself() {
    await null;
    say("A");
    return job;
}

async function main() {
    job = itself();
    await sleep(1);
    say("B");
}

await main();
