import { setTimeout } from "node:timers/promises";

const say = (text) => process.stdout.write(text);

async function choosy(reply) {
    const first = await Promise.race([setTimeout(100).then(() => ({ late: true })), reply.then((text) => ({ text }))]);
    say(first.late ? "late" : `select:${first.text}`);
}

async function plain(reply) {
    say(`race:${await Promise.race([reply])} `);
}

const { promise, resolve, reject } = Promise.withResolvers();
const jobs = [choosy(promise), plain(promise)];
resolve("one");
reject("two");
await Promise.all(jobs);
