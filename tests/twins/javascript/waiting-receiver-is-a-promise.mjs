const say = (text) => process.stdout.write(text);

const receivers = [];
const receive = () => new Promise((resolve) => receivers.push(resolve));
const send = (item) => receivers.shift()(item);

async function count() {
    for (let turn = 0; turn < 3; turn++) {
        await null;
        say(String(turn));
    }
}

async function main() {
    const item = receive();
    send("M");
    count();
    say(await item);
}

await main();
