const say = (text) => process.stdout.write(text);

async function count() {
    for (let turn = 0; turn < 6; turn++) {
        await null;
        say(String(turn));
    }
}

async function ready() {
    return 1;
}

async function main() {
    count();
    await Promise.race([Promise.race([ready()])]);
    say("M");
}

await main();
