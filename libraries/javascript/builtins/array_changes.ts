// The methods that change an array.

import * as kernel from "../kernel.js";
import { unworded } from "../language/failures.ts";
import { listFrom } from "./array.ts";
import { copied } from "./array_copies.ts";
import { MAX_SAFE_INTEGER, clamped, lengthOf, relative } from "./coercion.ts";

/** Whether the kernel's operations do to it just what assignments would. */
function isPlain(list: any): boolean {
  return kernel.isArray(list) && kernel.isExtensible(list) && kernel.isBuiltIn(kernel.prototypeOf(list));
}

function move(list: any, from: number, to: number): void {
  if (kernel.has(list, from)) list[to] = list[from];
  else delete list[to];
}

/** Puts items in the place of `count` others, and gives the new length. */
function replace(list: any, length: number, start: number, count: number, items: any[]): number {
  const growth = items.length - count;
  if (isPlain(list) && list.length === length) {
    kernel.splice(list, start, start + count, items);
    return length + growth;
  }
  if (length + growth > MAX_SAFE_INTEGER) throw unworded("a list that is too long");
  if (growth < 0) {
    for (let index = start + count; index < length; index++) move(list, index, index + growth);
    for (let index = length - 1; index >= length + growth; index--) delete list[index];
  } else if (growth > 0) {
    for (let index = length - 1; index >= start + count; index--) move(list, index, index + growth);
  }
  for (let index = 0; index < items.length; index++) list[start + index] = items[index];
  return (list.length = length + growth);
}

export function push(this: any, ...items: any[]): number {
  if (items.length === 1 && isPlain(this)) {
    kernel.push(this, items[0]);
    return this.length;
  }
  const list = listFrom(this);
  const length = lengthOf(list);
  return replace(list, length, length, 0, items);
}

export function unshift(this: any, ...items: any[]): number {
  const list = listFrom(this);
  return replace(list, lengthOf(list), 0, 0, items);
}

function takeOut(list: any, isLast: boolean): any {
  const length = lengthOf(list);
  if (length === 0) return void (list.length = 0);
  const index = isLast ? length - 1 : 0;
  const item = list[index];
  replace(list, length, index, 1, []);
  return item;
}

export function pop(this: any): any {
  return takeOut(listFrom(this), true);
}

export function shift(this: any): any {
  return takeOut(listFrom(this), false);
}

/** Where the arguments of `splice` start, how many items they take, and those that they put in. */
export function spliceFrom(given: any[], length: number): [number, number, any[]] {
  const start = relative(given[0], length);
  if (given.length < 2) return [start, given.length === 0 ? 0 : length - start, []];
  return [start, clamped(given[1], length - start), kernel.slice(given, 2, given.length)];
}

export function splice(this: any, ...given: any[]): any {
  const list = listFrom(this);
  const length = lengthOf(list);
  const change = spliceFrom(given, length);
  const removed = copied(list, change[0], change[0] + change[1]);
  replace(list, length, change[0], change[1], change[2]);
  return removed;
}

export function fill(this: any, value: any, start: any = undefined, end: any = undefined): any {
  const list = listFrom(this);
  const length = lengthOf(list);
  const first = relative(start, length);
  for (let index = first, stop = relative(end, length, length); index < stop; index++) list[index] = value;
  return list;
}

export function reverse(this: any): any {
  const list = listFrom(this);
  for (let low = 0, high = lengthOf(list) - 1; low < high; low++, high--) {
    const hasLow = kernel.has(list, low);
    const item = list[low];
    move(list, high, low);
    if (hasLow) list[high] = item;
    else delete list[high];
  }
  return list;
}

export function copyWithin(this: any, target: any, start: any, end: any = undefined): any {
  const list = listFrom(this);
  const length = lengthOf(list);
  const to = relative(target, length);
  const from = relative(start, length);
  const count = clamped(relative(end, length, length) - from, length - to);
  for (let done = 0; done < count; done++) {
    const offset = from < to && to < from + count ? count - 1 - done : done;
    move(list, from + offset, to + offset);
  }
  return list;
}
