// The deep equality of `assert`, strict and loose.

import * as kernel from "../kernel.js";
import { is } from "../builtins/coercion.ts";
import { eachListed, isListed } from "../builtins/members.ts";
import { holds } from "./inspect/text.ts";

export function areEqual(left: any, right: any, isStrict: boolean): boolean {
  return is(left, right) || (!isStrict && left == right);
}

function keysOf(object: any, withSymbols: boolean): any[] {
  const keys: any[] = [];
  eachListed(object, withSymbols, (key) => kernel.push(keys, key));
  return keys;
}

/** Whether the entries of two maps or sets can be paired off, in any order. */
function holdAlike(left: any, right: any, alike: (left: any, right: any) => boolean): boolean {
  const unpaired: any[] = [];
  for (let index = 0; index < kernel.size(right); index++) kernel.push(unpaired, kernel.valueAt(right, index));
  for (let index = 0; index < kernel.size(left); index++) {
    const entry = kernel.valueAt(left, index);
    const matches = (other: any) => alike(entry._key, other._key) && alike(entry._value, other._value);
    let at = 0;
    while (at < unpaired.length && !matches(unpaired[at])) at++;
    if (at === unpaired.length) return false;
    kernel.splice(unpaired, at, at + 1, []);
  }
  return unpaired.length === 0;
}

/** What tells objects apart, besides their properties and entries. */
function traitsOf(value: any): any[] {
  const tag = kernel.apply({}.toString, value, []);
  if (kernel.isPromise(value) || value._entries !== undefined || holds(value._collection ?? "", "Weak")) {
    kernel.refuse("a deep comparison of promises, event targets or weak collections");
  }
  if (value._isError) return [tag, value.name, value.message, value.cause, value.errors];
  if (value._flags !== undefined) return [tag, value._source, value._flags, value.lastIndex];
  return [tag, kernel.isArray(value) ? value.length : (value._time ?? value._primitive), value._collection];
}

/** `path` has the objects of the left that are being compared. */
export function areAlike(left: any, right: any, isStrict: boolean, path: any[]): boolean {
  const isLeftObject = typeof left === "object" && left !== null;
  if (isLeftObject !== (typeof right === "object" && right !== null)) return false;
  if (!isLeftObject || left === right) return areEqual(left, right, isStrict);
  for (const outer of path) if (outer === left) kernel.refuse("a deep comparison of objects that hold themselves");
  if (isStrict && kernel.prototypeOf(left) !== kernel.prototypeOf(right)) return false;
  const alike = (first: any, second: any) => areAlike(first, second, isStrict, [...path, left]);
  const traits = traitsOf(left);
  const others = traitsOf(right);
  for (let index = 0; index < traits.length; index++) if (!alike(traits[index], others[index])) return false;
  const keys = keysOf(left, isStrict);
  if (keys.length !== keysOf(right, isStrict).length) return false;
  for (const key of keys) if (!isListed(right, key) || !alike(left[key], right[key])) return false;
  return left._collection === undefined || holdAlike(left._table, right._table, alike);
}
