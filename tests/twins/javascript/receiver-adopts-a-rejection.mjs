const TICK = 50;
const say = (text) => process.stdout.write(text);
const sleep = (ticks) => new Promise((resolve) => setTimeout(resolve, ticks * TICK));

const receivers = [];
const receive = () => new Promise((resolve) => receivers.push(resolve));
const send = (item) => receivers.shift()(item);

async function fail() {
    await sleep(1);
    throw "boom";
}

async function consume() {
    try {
        await receive();
        say("got ");
    } catch (error) {
        say("caught " + error);
    }
}

async function main() {
    const consumer = consume();
    await send(fail());
    say("sent ");
    await consumer;
}

await main();
