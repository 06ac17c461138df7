// The hooks of a stand-alone program.

//: writeSync
import { writeSync } from "node:fs";

//: TICK
const TICK = 100; // milliseconds

//: delay
/** @param {bigint} ticks */
export function delay(ticks) {
    // A longer timer would fire at once.
    return Math.min(Math.max(Number(ticks), 0) * TICK, 2 ** 31 - 1);
}

//: now
export function now() {
    return Math.floor(performance.now() / TICK);
}

//: output
/** @param {string} text */
export function output(text) {
    writeSync(1, text);
}

//: fault
/** Ends the program in a way that nothing can catch. @param {string} message @returns {never} */
export function fault(message) {
    writeSync(2, `fault: ${message}\n`);
    process.exit(2);
}
