// Support for programs in JavaScript.

import { delay, fault, output } from "./standalone.mjs";

//: onUnhandled
/** As in a browser, an unhandled rejection is reported and ends nothing. @param {unknown} reason */
export function onUnhandled(reason) {
    process.stderr.write(`unhandled rejection: ${String(reason)}\n`);
}

//: ensure
/** @param {boolean} condition @param {string} message */
export function ensure(condition, message) {
    if (!condition) fault(message);
}

//: caught
/** The runtime's own errors read as strings. @param {unknown} error */
export function caught(error) {
    if (error instanceof DOMException) return "cancelled";
    return error instanceof TypeError ? error.name : error;
}

//: capacityOf
/** @param {bigint} capacity */
export function capacityOf(capacity) {
    ensure(capacity >= 0, "the channel's capacity is too small");
    return Number(capacity);
}

//: Shared
/** A box, or a variable that may have no value yet. */
export class Shared {
    /** @param {unknown[]} values */
    constructor(...values) {
        this.values = values;
    }

    //: .get
    get() {
        ensure(this.values.length > 0, "a variable is read before it has a value");
        return this.values[0];
    }

    //: .set
    /** @param {unknown} value */
    set(value) {
        this.values = [value];
    }
}

//: checked
/** @param {bigint} number */
export function checked(number) {
    ensure(BigInt.asIntN(64, number) === number, "integer overflow");
    return number;
}

//: quotient
/** @param {bigint} a @param {bigint} b */
export function quotient(a, b) {
    ensure(b !== 0n, "division by zero");
    return checked(a / b);
}

//: remainder
/** @param {bigint} a @param {bigint} b */
export function remainder(a, b) {
    ensure(b !== 0n, "division by zero");
    return a % b;
}

//: floorQuotient
/** @param {bigint} a @param {bigint} b */
export function floorQuotient(a, b) {
    return quotient(a - modulo(a, b), b);
}

//: modulo
/** @param {bigint} a @param {bigint} b */
export function modulo(a, b) {
    return (remainder(a, b) + b) % b;
}

//: exactQuotient
/** @param {bigint} a @param {bigint} b */
export function exactQuotient(a, b) {
    ensure(remainder(a, b) === 0n, "the quotient is not an integer");
    return quotient(a, b);
}

//: itemAt
/** @param {unknown[]} items @param {bigint} index */
export function itemAt(items, index) {
    ensure(index >= 0 && index < items.length, "the list has no such item");
    return items[Number(index)];
}

//: setItem
/** @param {unknown[]} items @param {bigint} index @param {unknown} value */
export function setItem(items, index, value) {
    itemAt(items, index);
    items[Number(index)] = value;
}

//: restOf
/** @param {unknown[]} items */
export function restOf(items) {
    itemAt(items, 0n);
    return items.slice(1);
}

//: isAmong
/** @param {unknown} item @param {unknown[]} items */
export function isAmong(item, items) {
    return items.map(toJson).includes(toJson(item));
}

//: valueAt
/** @param {Map<unknown, unknown>} map @param {unknown} key */
export function valueAt(map, key) {
    ensure(map.has(key), "the map has no such key");
    return map.get(key);
}

//: valueOr
/** @param {Map<unknown, unknown>} map @param {unknown} key @param {unknown} otherwise */
export function valueOr(map, key, otherwise) {
    return map.has(key) ? map.get(key) : otherwise;
}

//: takeValue
/** @param {Map<unknown, unknown>} map @param {unknown} key */
export function takeValue(map, key) {
    const value = valueAt(map, key);
    map.delete(key);
    return value;
}

//: present
/** @param {unknown} value */
export function present(value) {
    ensure(value !== undefined, "a value is `none`");
    return value;
}

//: anyOf
/** @param {unknown[]} options */
export function anyOf(...options) {
    return options[Math.floor(Math.random() * options.length)];
}

//: unwalked
/** @param {{ isWalked?: boolean }} generator */
export function unwalked(generator) {
    ensure(!generator.isWalked, "a generator can be walked only once");
    generator.isWalked = true;
    return generator;
}

//: record
/** @param {string[]} printed @param {string} text */
export function record(printed, text) {
    printed.push(text);
    output(text);
}

//: toJson
/** @param {unknown} value @returns {string} */
export function toJson(value) {
    if (value instanceof Map) return `{${[...value].map(([key, part]) => `${toJson(key)}:${toJson(part)}`).join()}}`;
    if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
    return typeof value === "bigint" ? String(value) : JSON.stringify(value ?? null);
}

//: sleep
/** @param {bigint} ticks */
export function sleep(ticks) {
    return new Promise((resolve) => setTimeout(resolve, delay(ticks)));
}

//: io
/** @param {bigint} ticks @param {unknown} value */
export function io(ticks, value) {
    return new Promise((resolve) => setTimeout(resolve, delay(ticks), value));
}

//: sleepOrAbort
/** @param {AbortSignal} signal @param {bigint} ticks @param {unknown} [value] */
export function sleepOrAbort(signal, ticks, value) {
    return new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const timer = setTimeout(() => {
            signal.removeEventListener("abort", stop);
            resolve(value);
        }, delay(ticks));
        const stop = () => {
            clearTimeout(timer);
            reject(signal.reason);
        };
        signal.addEventListener("abort", stop);
    });
}

//: abortable abort
/** @type {WeakMap<object, AbortController>} */
const CONTROLLERS = new WeakMap();

/** Makes a call with a controller of its own. @param {(signal: AbortSignal) => unknown} call */
export function abortable(call) {
    const controller = new AbortController();
    const task = call(controller.signal);
    if (task instanceof Promise) CONTROLLERS.set(task, controller);
    return task;
}

/** @param {object} task */
export function abort(task) {
    (CONTROLLERS.get(task) ?? fault("this task has no controller of its own")).abort();
}

//: firstOf
/** Gives the place of the work that wins, and its value. @param {unknown[]} works */
export function firstOf(...works) {
    return Promise.race(works.map((work, place) => Promise.resolve(work).then((value) => [place, value])));
}

//: timeout
/** Not async, so that it costs only the race's one microtask. @param {bigint} ticks @param {unknown} work */
export function timeout(ticks, work) {
    const expiry = Promise.withResolvers();
    const timer = setTimeout(expiry.reject, delay(ticks), new DOMException("timed out", "TimeoutError"));
    const race = Promise.race([work, expiry.promise]);
    const clear = () => clearTimeout(timer);
    race.then(clear, clear);
    return race;
}

//: runToEnd Hung
export class Hung extends Error {}

/** Gives a promise's result once no microtask or timer is left. @param {unknown} work */
export async function runToEnd(work) {
    let settled = false;
    const settle = () => (settled = true);
    Promise.resolve(work).then(settle, settle);
    await new Promise((resolve) => process.once("beforeExit", () => setImmediate(resolve)));
    if (!settled) throw new Hung("the program waits, and nothing is left that could wake it");
    return work;
}

//: endingOf
/** @param {() => Promise<unknown>} program @param {(reason: unknown) => void} unhandled */
export async function endingOf(program, unhandled = () => {}) {
    process.removeAllListeners("unhandledRejection").on("unhandledRejection", unhandled);
    const ending = await program().then(
        (value) => ["value", toJson(value)],
        (error) => (error instanceof Hung ? ["hung", "null"] : ["error", toJson(caught(error))]),
    );
    await runToEnd(undefined);
    return ending;
}

//: enlist
/** @param {unknown[]} group @param {unknown} task */
export function enlist(group, task) {
    group.push(task);
    return task;
}

//: joinLine
/** @typedef {PromiseWithResolvers<unknown>} Waiter */

/** @param {Waiter[]} line */
export function joinLine(line) {
    const waiter = Promise.withResolvers();
    line.push(waiter);
    return waiter.promise;
}

//: Semaphore
/** A permit is handed to the oldest waiter. */
export class Semaphore {
    /** @type {Waiter[]} */
    waiters = [];

    /** @param {bigint} permits */
    constructor(permits) {
        ensure(permits >= 0, "a semaphore cannot have fewer than 0 permits");
        this.free = permits;
    }

    acquire() {
        if (this.free === 0n) return joinLine(this.waiters);
        this.free--;
    }

    release() {
        if (this.waiters.length === 0) this.free++;
        this.waiters.shift()?.resolve(undefined);
    }
}

//: Channel
/** A queue of items, and queues of those who wait. */
export class Channel {
    /** @type {unknown[]} Those beyond the capacity belong to senders who wait. */
    items = [];
    /** @type {Waiter[]} */
    senders = [];
    /** @type {Waiter[]} */
    receivers = [];
    isClosed = false;

    /** @param {number} capacity */
    constructor(capacity) {
        this.capacity = capacity;
    }

    //: .send
    /** @param {unknown} item */
    send(item) {
        if (this.isClosed) return Promise.reject("closed");
        const receiver = this.receivers.shift();
        if (receiver) return receiver.resolve(item);
        if (this.items.push(item) > this.capacity) return joinLine(this.senders);
    }

    //: .trySend
    /** @param {unknown} item */
    trySend(item) {
        const fits = !this.isClosed && this.items.length < this.capacity + this.receivers.length;
        if (fits) this.send(item);
        return fits;
    }

    //: .receive
    receive() {
        if (this.items.length === 0) return this.isClosed ? Promise.reject("closed") : joinLine(this.receivers);
        this.senders.shift()?.resolve(undefined);
        return this.items.shift();
    }

    //: .close
    close() {
        this.isClosed = true;
        this.items.length -= this.senders.length;
        for (const waiter of [...this.receivers.splice(0), ...this.senders.splice(0)]) waiter.reject("closed");
    }
}

//: Notify
/** Wakes those who wait now, and remembers nothing. */
export class Notify {
    next = Promise.withResolvers();

    //: .notifyAll
    notifyAll() {
        this.next.resolve(undefined);
        this.next = Promise.withResolvers();
    }
}

//: block
/** @param {bigint} ticks */
export function block(ticks) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay(ticks));
}
