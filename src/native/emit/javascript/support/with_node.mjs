// Support for programs on Node.js, where an unhandled rejection ends the process.

//: runToEnd Hung
export class Hung extends Error {}

/** Gives a promise's result once no microtask or timer is left. Until then it has no handler. @param {unknown} work */
export async function runToEnd(work) {
    await new Promise((resolve) => process.once("beforeExit", () => setImmediate(resolve)));
    return Promise.race([work, Promise.reject(new Hung("the program waits, and nothing is left that could wake it"))]);
}
