const say = (text) => process.stdout.write(text);

async function ready() {
    return "other";
}

async function main() {
    const event = Promise.withResolvers();
    event.resolve();
    const winner = await Promise.race([event.promise, ready()]);
    say(winner === "other" ? "other" : "event");
}

await main();
