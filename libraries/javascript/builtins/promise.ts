// Promises, job for job as ECMAScript has them. The model settles them, and this adds handlers, thenables and subclasses.

import * as kernel from "../kernel.js";
import { incompatible, mentioned, unworded } from "../language/failures.ts";
import { noteHandled } from "../node/rejections.ts";
import { all, allSettled, any, race } from "./combinators.ts";

export function pending(): any {
  return kernel.makePromise(kernel.create(Promise_.prototype));
}

// Settling

export function reject(promise: any, reason: any): void {
  if (kernel.reject(promise, reason)) promise._place = kernel.place();
}

function cycle(promise: any): any {
  return new TypeError(`Chaining cycle detected for promise ${mentioned(promise)}`);
}

/** An error that a reaction itself makes has frames only for the async functions that await its promise. */
function rejectForCycle(promise: any): void {
  const error = cycle(promise);
  let last = kernel.reactions(promise);
  while (last.length === 1 && last[0]?._derived) last = kernel.reactions(last[0]._derived);
  error._hasNoFrames = last.length !== 1;
  reject(promise, error);
}

/** Fulfils a promise, or has it follow a thenable, which takes a microtask to begin. */
export function resolve(promise: any, value: any): void {
  if (value === promise) return reject(promise, cycle(promise));
  if (kernel.isPlainPromise(value, Promise_)) return kernel.resolve(promise, value, true);
  let then: any;
  try {
    then = kernel.isObject(value) ? value.then : undefined;
  } catch (error) {
    return reject(promise, error);
  }
  if (typeof then === "function") kernel.soon(follow, then, promise, [value, then]);
  else kernel.resolve(promise, value, false);
}

function follow(promise: any, pair: any[]): void {
  execute(promise, pair[1], pair[0]);
}

/** Calls a function with the two that settle a promise. Only the first call of either counts. */
function execute(promise: any, executor: any, receiver: any): void {
  let unsettled = promise;
  const once = (finish: (promise: any, value: any) => void) => (value: any) => {
    const own = unsettled;
    unsettled = undefined;
    if (own !== undefined) finish(own, value);
  };
  const fail = once(reject);
  try {
    kernel.apply(executor, receiver, [once(resolve), fail]);
  } catch (error) {
    fail(error);
  }
}

// Reacting. A reaction has handlers, and the `_derived` promise or capability.

export function react(promise: any, onFulfilled: any, onRejected: any, derived: any): void {
  noteHandled(promise);
  kernel.subscribe(promise, runReaction, {
    _promise: promise,
    _onFulfilled: typeof onFulfilled === "function" ? onFulfilled : undefined,
    _onRejected: typeof onRejected === "function" ? onRejected : undefined,
    _derived: derived,
  });
}

function runReaction(reaction: any, promise: any): void {
  let isError = kernel.isRejected(promise);
  let value = kernel.resultOf(promise);
  const handler = isError ? reaction._onRejected : reaction._onFulfilled;
  try {
    if (handler !== undefined) {
      value = handler(value);
      isError = false;
    }
  } catch (error) {
    value = error;
    isError = true;
  }
  const derived = reaction._derived;
  if (kernel.isPromise(derived)) {
    if (isError) reject(derived, value);
    else if (value === derived) rejectForCycle(derived);
    else resolve(derived, value);
  } else if (derived !== undefined) {
    try {
      kernel.apply(isError ? derived.reject : derived.resolve, undefined, [value]);
    } catch {
      kernel.refuse("an error from a function that settles a subclass of `Promise`");
    }
  }
}

// Subclasses

/** NewPromiseCapability. */
export function capability(class_: any): any {
  if (!kernel.isConstructor(class_)) throw unworded("a class of promises that is no constructor");
  const made: any = { promise: undefined, resolve: undefined, reject: undefined };
  made.promise = new class_((resolve: any, reject: any) => {
    if (made.resolve !== undefined || made.reject !== undefined) {
      throw new TypeError("Promise executor has already been invoked with non-undefined arguments");
    }
    made.resolve = resolve;
    made.reject = reject;
  });
  if (typeof made.resolve === "function" && typeof made.reject === "function") return made;
  throw new TypeError("Promise resolve or reject function is not callable");
}

function speciesOf(promise: any): any {
  const class_ = promise.constructor;
  if (class_ !== undefined && !kernel.isObject(class_)) {
    throw new TypeError("The .constructor property is not an object");
  }
  const species = class_?.[Symbol.species] ?? Promise_;
  if (species === Promise_ || kernel.isConstructor(species)) return species;
  throw new TypeError("object.constructor[Symbol.species] is not a constructor");
}

/** PromiseResolve. */
export function promiseOf(class_: any, value: any): any {
  if (kernel.isPromise(value) && value.constructor === class_) return value;
  if (class_ === Promise_) {
    const promise = pending();
    resolve(promise, value);
    return promise;
  }
  const made = capability(class_);
  kernel.apply(made.resolve, undefined, [value]);
  return made.promise;
}

/** A handler for `finally`, which waits for what the callback gives and then passes the outcome on. */
function afterwards(class_: any, callback: any, isError: boolean): any {
  return tracedAs(callback, (value: any) =>
    promiseOf(class_, callback()).then(() => {
      if (isError) throw value;
      return value;
    }),
  );
}

function tracedAs(callback: any, handler: any): any {
  handler._runs = callback;
  return handler;
}

export class Promise_ {
  constructor(executor: any) {
    if (typeof executor !== "function") {
      throw new TypeError(`Promise resolver ${mentioned(executor)} is not a function`);
    }
    execute(kernel.makePromise(this), executor, undefined);
  }

  static _call(): never {
    throw new TypeError("Promise constructor cannot be invoked without 'new'");
  }

  then(onFulfilled: any, onRejected: any): any {
    if (!kernel.isPromise(this)) throw incompatible("Promise.prototype.then", this);
    const class_ = speciesOf(this);
    const derived = class_ === Promise_ ? pending() : capability(class_);
    react(this, onFulfilled, onRejected, derived);
    return class_ === Promise_ ? derived : derived.promise;
  }

  catch(onRejected: any): any {
    return this.then(undefined, onRejected);
  }

  finally(callback: any): any {
    if (!kernel.isObject(this)) throw new TypeError("Promise.prototype.finally called on a non-object");
    const class_ = speciesOf(this);
    if (typeof callback !== "function") return this.then(callback, callback);
    return this.then(afterwards(class_, callback, false), afterwards(class_, callback, true));
  }

  static resolve(value: any): any {
    if (!kernel.isObject(this)) throw new TypeError("PromiseResolve called on non-object");
    return promiseOf(this, value);
  }

  static reject(reason: any): any {
    if (!kernel.isObject(this)) throw new TypeError("PromiseReject called on non-object");
    const made = capability(this);
    kernel.apply(made.reject, undefined, [reason]);
    return made.promise;
  }

  static withResolvers(): any {
    return capability(this);
  }

  static all(source: any): any {
    return all(this, source);
  }

  static allSettled(source: any): any {
    return allSettled(this, source);
  }

  static any(source: any): any {
    return any(this, source);
  }

  static race(source: any): any {
    return race(this, source);
  }

  static get [Symbol.species](): any {
    return this;
  }

  readonly [Symbol.toStringTag] = "Promise";
}
