const say = (text) => process.stdout.write(text);

async function count() {
    for (let i = 0; i < 12; i++) {
        say(".");
        await null;
    }
}

async function* items() {
    try {
        yield "a";
        yield "b";
    } finally {
        say("f");
    }
}

const job = count();
for await (const item of items()) say(item);
say("|");
for await (const item of items()) {
    say(item);
    break;
}
say("|");
await job;
