// The operators and the kinds of name that the reader leaves to a library.

import * as kernel from "../kernel.js";
import { ownKeys } from "../builtins/members.ts";
import { toKey } from "./conversions.ts";
import { cannotSet, mentioned, shownKey, unworded } from "./failures.ts";
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, UNLISTED, USUAL } from "./properties.ts";

export function isInstance(value: any, class_: any): boolean {
  if (!kernel.isObject(class_)) throw new TypeError("Right-hand side of 'instanceof' is not an object");
  const test = class_[Symbol.hasInstance];
  if (test != null) return !!kernel.apply(test, class_, [value]);
  if (typeof class_ !== "function") throw new TypeError("Right-hand side of 'instanceof' is not callable");
  return isMadeBy(value, class_);
}

/** OrdinaryHasInstance. */
export function isMadeBy(value: any, class_: any): boolean {
  if (class_._target) return isInstance(value, class_._target);
  if (!kernel.isObject(value)) return false;
  const prototype = class_.prototype;
  if (kernel.isObject(prototype)) return kernel.inherits(value, prototype);
  throw new TypeError(`Function has non-object prototype '${mentioned(prototype)}' in instanceof check`);
}

export function isIn(key: any, holder: any): boolean {
  if (kernel.isObject(holder)) return kernel.has(holder, toKey(key));
  throw new TypeError(`Cannot use 'in' operator to search for '${mentioned(key)}' in ${mentioned(holder)}`);
}

export function remove(holder: any, name: any, isStrict: boolean): boolean {
  if (holder == null) throw new TypeError("Cannot convert undefined or null to object");
  const key = toKey(name);
  const property = kernel.own(holder, key);
  if (property === undefined) return true;
  if (property[0] & CONFIGURABLE) kernel.remove(holder, key);
  else if (isStrict) throw new TypeError(`Cannot delete property '${shownKey(key)}' of ${mentioned(holder)}`);
  return (property[0] & CONFIGURABLE) !== 0;
}

export function getThrough(receiver: any, key: any, base: any): any {
  return kernel.get(base, toKey(key), receiver);
}

export function setThrough(receiver: any, key: any, base: any, value: any): any {
  return kernel.set(base, toKey(key), value, receiver) ? value : cannotSet(receiver, key);
}

/** `...source` in an object, or in a pattern that has taken some keys. */
export function copyInto(target: any, source: any, taken: any[]): any {
  if (source == null) return target;
  for (const key of ownKeys(source)) {
    let isWanted = ((kernel.own(source, key)?.[0] ?? 0) & ENUMERABLE) !== 0;
    for (const other of taken) isWanted &&= key !== (typeof other === "symbol" ? other : `${other}`);
    if (isWanted) kernel.define(target, key, source[key], USUAL);
  }
  return target;
}

/** `__proto__: value` in an object. */
export function inheritFrom(target: any, value: any): void {
  if (value === null || kernel.isObject(value)) kernel.setPrototype(target, value);
}

export function requireCoercible(value: any, message: string | undefined): any {
  if (value != null) return value;
  throw message === undefined ? unworded("this pattern") : new TypeError(`${message} as it is ${value}.`);
}

/** Where a counter stops that goes up by one as far as a bound. It is left to its loop unless both are numbers. */
export function countedTo(counter: any, bound: any, includes: boolean): any {
  if (typeof counter !== "number" || typeof bound !== "number" || counter % 1 !== 0) return counter;
  if (!(counter > -(2 ** 53) && counter < bound && bound < 2 ** 53 - 1)) return counter;
  return includes ? kernel.math("floor", bound) + 1 : kernel.math("ceil", bound);
}

/** The keys that `for ... in` goes through, unless they are deleted first. */
export function enumerate(holder: any): any[] {
  const keys: any[] = [];
  const seen = kernel.table();
  for (let owner = holder; owner != null; owner = kernel.isObject(owner) ? kernel.prototypeOf(owner) : null) {
    // Unlike the language's, the members of Node's classes are enumerable.
    if (owner._hidesMethods || owner._hidesFields) kernel.refuse("`for ... in` over one of Node's objects");
    for (const key of kernel.keys(owner)) {
      if (typeof key === "symbol" || kernel.lookUp(seen, key)) continue;
      kernel.store(seen, key, true);
      if (kernel.own(owner, key)![0] & ENUMERABLE) kernel.push(keys, key);
    }
  }
  return keys;
}

/** The first argument of a template's tag. */
export function strings(cooked: any[], raw: string[]): any[] {
  kernel.define(cooked, "raw", raw, 0);
  kernel.preventExtensions(raw, ENUMERABLE);
  kernel.preventExtensions(cooked, ENUMERABLE);
  return cooked;
}

function refuseCallee(): never {
  return kernel.refuse("`arguments.callee`", "call the function by its name");
}

const CALLEE = [refuseCallee, refuseCallee];

export function argumentsOf(list: any[]): any {
  const made: any = { _isArguments: true };
  for (let index = 0; index < list.length; index++) made[index] = list[index];
  kernel.define(made, "length", list.length, UNLISTED);
  kernel.define(made, "callee", CALLEE, ACCESSOR);
  kernel.define(made, Symbol.iterator, Array.prototype.values, UNLISTED);
  return made;
}

/** Gives a function the name of its computed key. */
export function named(made: any, key: any, prefix: string): any {
  const description = typeof key === "symbol" ? (key as any)._description : undefined;
  const name = typeof key !== "symbol" ? `${key}` : description === undefined ? "" : `[${description}]`;
  kernel.define(made, "name", prefix + name, CONFIGURABLE);
  return made;
}
