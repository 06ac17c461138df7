const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

let a, b;

async function first() {
    await null;
    return b;
}

async function second() {
    await null;
    return a;
}

async function main() {
    a = first();
    b = second();
    try {
        say(await Promise.race([a, sleep(1).then(() => "timed out")]));
    } catch {
        say("rejected");
    }
}

await main();
