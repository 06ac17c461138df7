const say = (text) => process.stdout.write(text);

let job;

async function itself() {
    await null;
    return job;
}

async function count() {
    for (let turn = 0; turn < 3; turn++) {
        await null;
        say(String(turn));
    }
}

async function main() {
    job = itself();
    count();
    try {
        await job;
    } catch {
        say("R");
    }
}

await main();
