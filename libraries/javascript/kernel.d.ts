// What the machine gives to the libraries, as `kernel.name(...)`. None of these converts its arguments.
//
// `language` has what lowered code calls, `builtins` has ECMAScript's objects, and `node` has the loop and the modules.
// A program's promise wraps one of the kernel's futures, and the root task, `node/loop.ts`, runs the ticks, the
// listeners and the immediates whenever the microtasks are done.
//
// A library keeps to these rules:
//
// - Its top level has only imports and definitions. `Array_` defines `Array`.
// - A property with one leading underscore is a hidden slot, which no program can see.
// - A member of a class is linked if its name appears in reached code. A field is a property of the prototype.
// - A class lists in `_lacks` the real members that it has not, and those are refused.
// - A class that can be called without `new` has a static `_call`, whose `this` is the class, or `_callOn`, which gets
//   the caller's.
// - Its `for ... of` takes only an array, so that a program cannot change what a library does.

/** Ends the whole answer with "{what} is not modelled", at the program's own line. */
export function refuse(what: string, advice?: string): never;

// Objects. A key is a string, a number or a symbol. A property's flags are those of `language/properties.ts`.

export function create(prototype: any): any;
/** A plain object with the static members of a class, which are linked only as they are used. */
export function statics(members: any): any;
/** Whether it is an object or a function. */
export function isObject(value: any): boolean;
/** Whether a library made it before the run. Only its members that the program names are there. */
export function isBuiltIn(value: any): boolean;
export function prototypeOf(object: any): any;
export function setPrototype(object: any, prototype: any): void;
/** The flags and the value of an own property. The value of an accessor is `[getter, setter]`. */
export function own(object: any, key: any): [number, any] | undefined;
/** Makes or replaces an own property, with no checks. An array's items can have only the usual flags. */
export function define(object: any, key: any, value: any, flags: number): void;
/** Removes an own property, with no checks. */
export function remove(object: any, key: any): void;
/** The own keys in their standard order, as strings and symbols. */
export function keys(object: any): any[];
export function has(object: any, key: any): boolean;
export function get(object: any, key: any, receiver: any): any;
/** Says whether it could. */
export function set(object: any, key: any, value: any, receiver: any): boolean;
export function isExtensible(object: any): boolean;
/** Allows no new properties, and leaves an array's items and length with at most these flags. */
export function preventExtensions(object: any, itemFlags: number): void;
/** Whether an object is among the prototypes of a value. */
export function inherits(value: any, prototype: any): boolean;
/** A new symbol, whose `_description` is this. */
export function symbol(description: string | undefined): any;

// Functions

export function apply(callee: any, receiver: any, list: any[]): any;
export function construct(callee: any, list: any[], target: any): any;
export function isConstructor(value: any): boolean;
export function kindOf(callee: any): "Function" | "AsyncFunction" | "GeneratorFunction" | "AsyncGeneratorFunction" | "class";
/** Its text, unless it is a library's. */
export function sourceOf(callee: any): string | undefined;

// Arrays. These ignore an array's flags, and copy its holes.

export function isArray(value: any): value is any[];
export function push(list: any[], item: any): void;
export function slice(list: any[], start: number, stop: number): any[];
/** Puts items in the place of those from `start` up to `stop`, which must be in range. */
export function splice(list: any[], start: number, stop: number, items: any[]): void;
/** Removes and gives the first item. */
export function shift(list: any[]): any;

// Tables, whose keys are compared as those of a `Map` are, and stay in order

export function table(): any;
export function lookUp(table: any, key: any): any;
export function store(table: any, key: any, value: any): void;
export function discard(table: any, key: any): void;
export function size(table: any): number;
export function valueAt(table: any, index: number): any;

// Strings, with places in UTF-16 that must be in range. Half of a surrogate pair is refused.

export function substring(text: string, start: number, stop: number): string;
export function codeAt(text: string, index: number): number;
export function fromCodes(codes: number[]): string;
/** A string for each code point. */
export function characters(text: string): string[];
/** The first place from `start` on, or -1. */
export function find(text: string, wanted: string, start: number): number;
export function join(texts: string[], separator: string): string;
export function repeat(text: string, count: number): string;
export function toCase(text: string, isUpper: boolean): string;
export function trim(text: string, atStart: boolean, atEnd: boolean): string;
/** Its length in UTF-8. */
export function bytes(text: string): number;
/** How many columns it takes on a terminal. */
export function width(text: string): number;
/**
 * The first match of a regular expression from `start` on, or undefined. It has `[start, stop, name]` for the whole and
 * for each group. One that took no part starts at -1. Only the flags `i`, `m`, `s`, `u` and `v` count.
 */
export function match(source: string, flags: string, text: string, start: number): [number, number, string | undefined][] | undefined;

// Numbers. The operators convert between numbers and strings.

export function toFixed(number: number, digits: number): string;
/** As the method of that name, for a finite number. */
export function toExponential(number: number, digits: number | undefined): string;
/** floor, ceil, trunc, sqrt, cbrt, fround, exp, expm1, log, log2, log10, log1p, sin, cos, tan, asin, acos, atan or atan2. */
export function math(name: string, x: number, y?: number): number;
/** That of some decimal digits. */
export function bigint(digits: string): bigint;
/** What a binary operator gives for two primitives. */
export function binary(operator: number, left: any, right: any): any;

// Generators

/** A call of `body` that has yet to start. */
export function frames(body: () => any): any;
/** Runs it until it suspends or ends, and gives what it suspends with or returns. */
export function resume(frames: any, value: any, isError: boolean): any;
export function suspend(value: any): any;

// Promises. Each wraps one of the kernel's futures, which keeps its result and queues its reactions in order.

/** Makes a new object a pending promise, and gives it. */
export function makePromise(object: any): any;
export function isPromise(value: any): boolean;
/** Whether it is a promise of this class, with nothing added to it, its prototype or the class. */
export function isPlainPromise(value: any, class_: any): boolean;
export function isPending(promise: any): boolean;
export function isRejected(promise: any): boolean;
/** Its value or its reason. */
export function resultOf(promise: any): any;
/** Fulfils it, or has it adopt a plain promise. */
export function resolve(promise: any, value: any, adopts: boolean): void;
/** Says whether it has no handler yet. Then it is watched until it gets one. */
export function reject(promise: any, reason: any): boolean;
/** Those that are being watched, oldest first. */
export function unhandled(): any[] | undefined;
/** Says whether it was being watched. */
export function unwatch(promise: any): boolean;
/** Queues `job(reaction, promise)`, which must throw nothing, once it has settled. */
export function subscribe(promise: any, job: (reaction: any, promise: any) => void, reaction: any): void;
/** Suspends the running task, which is queued as a microtask once the promise has settled. */
export function wait(promise: any): void;
/** Those of a pending promise, in order. A task that waits for it is undefined. */
export function reactions(promise: any): any[];

// Tasks, which are the calls of async functions, and the queue of microtasks

/** A task that will call `body`, which must throw nothing. Traces name it after `work`. */
export function task(owner: any, work: any, body: () => void): any;
/** That of the running task. */
export function owner(): any;
/** Suspends the running task. Findings say that it waits for `on`. */
export function park(on: any): void;
/** Runs a parked task until it parks or ends. */
export function runNow(task: any): void;
/** Queues `job(first, second)`, which must throw nothing. Traces name it after `work`. */
export function soon(job: (first: any, second: any) => void, work: any, first?: any, second?: any): void;
/** Returns to the top level when no microtask is left. */
export function runMicrotasks(): void;

// Timers and the clock, in milliseconds

export function later(delay: number, timer: any): void;
export function withdraw(timer: any): void;
/** Begins or ends the loop's phase of timers. One that is set during the phase cannot fire in it. */
export function timersPhase(begins: boolean): void;
/**
 * The next timer of this phase, or undefined. If `waits`, time passes until there is one. Otherwise one that only might
 * be due is tried both ways, if that `matters`. On an idle machine, only the first of a phase might be.
 */
export function nextTimer(waits: boolean, matters: boolean, isFirst: boolean): any;
export function isIdleMachine(): boolean;
/** The time since the start. A program that can reach this has more states, and its answer is marked. */
export function now(): number;
/** The same if the program can reach `now`, and otherwise 0. */
export function stamp(): number;
export function block(time: number): void;

// The world

/** Adds to standard output. */
export function write(text: string): void;
/** Each number below `count`, in a run of its own. */
export function choose(count: number): number;
/** Marks the answer as a sample, because a choice had too many values to try them all. */
export function sampled(): void;
/** Marks the answer as holding a stand-in, for a path, a stack trace or the like. */
export function standIn(): void;
/** A number for the place in the program that led here. */
export function place(): number;
/** The same for where the task waits that is to settle a promise. */
export function placeOfWait(promise: any): number;
/** Ends the process at once: well, or with this as its error, which something thrown at a place may be the cause of. */
export function exit(error: string | undefined, cause?: any, place?: number): never;

// For `audit` and traces

/** Says that an assertion has failed here. */
export function failed(message: string): void;
/** Says that the loop is about to run a callback. */
export function runs(kind: "timer" | "immediate" | "tick", callback: any): void;
/** Says how the running task ends. */
export function ends(value: any, isError: boolean): void;
