// `util.inspect`. A view holds the options, and how far the walk over a value has come.
// A library's class can give its prototype a `_describe(value, isTooDeep, depth)`, or a `_secret` that names what is
// refused. An object with a `_likeness(value)` is printed as what that gives.

import * as kernel from "../../kernel.js";
import { isListed } from "../../builtins/members.ts";
import { registry } from "../../builtins/symbol.ts";
import { accessorHead, classOf, dateHead, errorHead, functionHead, title } from "./heads.ts";
import { layOut } from "./layout.ts";
import { counted, hanging, holds, showKey, showPrimitive } from "./text.ts";

export const CUSTOM = "nodejs.util.inspect.custom";
/** The built-in functions that are known to have no listed members. */
const PLAIN = " Object Function Array String Number Boolean Symbol Promise Map Set Date TypeError RangeError log ";

export function newView(depth: number): any {
  return {
    _depth: depth,
    _columns: 80,
    _compact: 3,
    _mostItems: 100,
    _mostCharacters: 10000,
    _indent: 0,
    _path: [],
    _cycles: [],
  };
}

function placeIn(list: any[], value: any): number {
  for (let index = 0; index < list.length; index++) if (list[index] === value) return index + 1;
  return 0;
}

function nested(view: any, value: any, level: number): string {
  view._indent += 2;
  const text = show(view, value, level);
  view._indent -= 2;
  return text;
}

function itemsOf(view: any, list: any[], level: number): string[] {
  const entries: string[] = [];
  let index = 0;
  while (index < list.length && entries.length < view._mostItems) {
    const start = index;
    while (index < list.length && kernel.own(list, index) === undefined) index++;
    if (index > start) kernel.push(entries, `<${counted(index - start, "empty item")}>`);
    else kernel.push(entries, nested(view, list[index++], level));
  }
  if (index < list.length) kernel.push(entries, `... ${counted(list.length - index, "more item")}`);
  return entries;
}

/** What an iterator of a `Map` or a `Set` has yet to give. */
function restOf(view: any, iterator: any, level: number): string[] {
  const walk = iterator._collectionIterator;
  const entries: string[] = [];
  for (let index = 0; walk._over !== undefined && index < kernel.size(walk._over._table); index++) {
    const entry = kernel.valueAt(walk._over._table, index);
    if (entry._order <= walk._order) continue;
    if (entries.length === view._mostItems) kernel.refuse("printing so long an iterator");
    view._indent += 2;
    const pair: string[] = [];
    if (iterator._part !== "values") kernel.push(pair, show(view, entry._key, level));
    if (iterator._part !== "keys") kernel.push(pair, show(view, entry._value, level));
    kernel.push(entries, pair.length === 1 ? pair[0] : layOut(view, level, "", "[", pair, pair));
    view._indent -= 2;
  }
  return entries;
}

/** The entries that are not properties. */
function contentsOf(view: any, value: any, level: number): string[] {
  if (kernel.isArray(value)) return itemsOf(view, value, level);
  if (kernel.isPending(value)) return ["<pending>"];
  if (kernel.isPromise(value)) {
    return [(kernel.isRejected(value) ? "<rejected> " : "") + nested(view, kernel.resultOf(value), level)];
  }
  if (value._collectionIterator !== undefined) return restOf(view, value, level);
  if (value._collection === undefined) return [];
  if (holds(value._collection, "Weak")) return ["<items unknown>"];
  const entries: string[] = [];
  const size = kernel.size(value._table);
  while (entries.length < size && entries.length < view._mostItems) {
    const entry = kernel.valueAt(value._table, entries.length);
    const key = nested(view, entry._key, level);
    kernel.push(entries, value._collection === "Map" ? `${key} => ${nested(view, entry._value, level)}` : key);
  }
  if (entries.length < size) kernel.push(entries, `... ${counted(size - entries.length, "more item")}`);
  return entries;
}

/** The keys to show, but for the places of an array or a string. */
function keysOf(view: any, value: any): any[] {
  const prototype = kernel.prototypeOf(value);
  if (view._showsUnlisted && prototype !== Object.prototype && prototype !== Array.prototype) {
    kernel.refuse("showing the hidden members of anything but plain objects and arrays");
  }
  const length = kernel.isArray(value) || typeof value._primitive === "string" ? value.length : 0;
  const keys: any[] = [];
  for (const key of kernel.keys(value)) {
    const isPlace = length > 0 && typeof key === "string" && `${+key >>> 0}` === key && +key < length;
    if (!isPlace && (view._showsUnlisted || isListed(value, key))) kernel.push(keys, key);
  }
  return keys;
}

/** The text of an object that needs no braces unless it has properties, or else "". */
function baseOf(view: any, value: any, name: string, tag: string, keys: any[]): string {
  if (typeof value === "function") return functionHead(value, name, tag);
  if (name === "Object") return "";
  const full = title(name, tag, "");
  if (value._source !== undefined) return `${full === "RegExp" ? "" : `${full} `}/${value._source}/${value._flags}`;
  if (value._time !== undefined) return (full === "Date" ? "" : `${full} `) + dateHead(value._time);
  if (value._isError || value instanceof Error) return errorHead(view, value, full, keys);
  if (value._primitive === undefined) return "";
  const kind = typeof value._primitive;
  const type = kind === "string" ? "String" : kind === "number" ? "Number" : "Boolean";
  return `[${type}${name === type ? "" : ` (${name})`}: ${showPrimitive(view, value._primitive)}]${tag && ` [${tag}]`}`;
}

function sizeOf(value: any): number | undefined {
  if (kernel.isArray(value)) return value.length;
  return value._collection === "Map" || value._collection === "Set" ? kernel.size(value._table) : undefined;
}

function prefixOf(value: any, name: string | null, tag: string): string {
  if (value._isArguments) return "[Arguments] ";
  if (value._collectionIterator !== undefined) {
    return `[${value._part === "entries" ? `${kernel.substring(tag, 0, 3)} Entries` : tag}] `;
  }
  if (tag === "" && name === (kernel.isArray(value) ? "Array" : "Object")) return "";
  const size = sizeOf(value);
  return `${title(name, tag, size === undefined ? "" : `(${size})`)} `;
}

function showObject(view: any, value: any, level: number): string {
  const name = classOf(value);
  const given = value[Symbol.toStringTag];
  const tag = typeof given === "string" && !isListed(value, Symbol.toStringTag) ? given : "";
  const keys = keysOf(view, value);
  const base = baseOf(view, value, name ?? "", tag, keys);
  const isArray = kernel.isArray(value);
  const size = sizeOf(value);
  const hasContents = size !== 0 && !!(isArray || value._collection || kernel.isPromise(value) || value._collectionIterator);
  if (name === null && (base !== "" || hasContents || size === 0)) kernel.refuse("printing this without its prototype");
  const prefix = base === "" ? prefixOf(value, name, tag) : "";
  if (keys.length === 0 && !hasContents) return base || prefix + (isArray ? "[]" : "{}");
  if (level > view._depth) {
    if (value._source !== undefined) return base;
    return name === null ? title(name, tag, "") : `[${title(name, tag, "")}]`;
  }
  kernel.push(view._path, value);
  view._latestLevel = level + 1;
  const entries = contentsOf(view, value, level + 1);
  for (const key of keys) {
    const property = kernel.own(value, key)!;
    const text = accessorHead(property) ?? nested(view, property[1], level + 1);
    kernel.push(entries, `${showKey(key, isListed(value, key))}: ${text}`);
  }
  view._path.length--;
  const cycle = placeIn(view._cycles, value);
  const start = cycle === 0 ? base : `<ref *${cycle}>${base && ` ${base}`}`;
  return layOut(view, level + 1, start, prefix + (isArray ? "[" : "{"), entries, isArray ? value : undefined);
}

/** Whether a built-in object has no listed members but those that the program has given it. */
function isPlain(value: any): boolean {
  if (typeof value === "function") return holds(PLAIN, ` ${value.name} `);
  if (value._lacks !== undefined && holds(value._lacks, "constructor")) return false;
  // The real prototypes of arrays and functions are an array and a function.
  const name = kernel.own(value, "constructor")?.[1]?.name;
  return value._isWhole || (holds(PLAIN, ` ${name} `) && name !== "Array" && name !== "Function");
}

export function show(view: any, value: any, level: number): string {
  if (!kernel.isObject(value)) return showPrimitive(view, value);
  if (value._likeness !== undefined) {
    for (const outer of view._path) if (outer._original === value) return show(view, outer, level);
    return show(view, value._likeness(value), level);
  }
  if (kernel.isBuiltIn(value) && !isPlain(value)) kernel.refuse("printing a built-in object");
  const custom = registry === undefined || view._isRaw ? undefined : kernel.lookUp(registry, CUSTOM);
  if (custom && typeof value[custom] === "function" && kernel.own(value, "constructor")?.[1]?.prototype !== value) {
    if (value[custom].length > 1) kernel.refuse("the options of a custom `inspect`");
    const made = value[custom](view._depth - level);
    if (made !== value) return typeof made === "string" ? hanging(made, view._indent) : show(view, made, level);
  }
  for (let owner = value; owner !== null; owner = kernel.prototypeOf(owner)) {
    if (owner._secret !== undefined) kernel.refuse(`printing ${owner._secret}`);
    if (owner._describe === undefined) continue;
    if (view._isRaw) kernel.refuse("printing the inner fields of one of Node's objects");
    return hanging(owner._describe(value, level > view._depth, view._depth), view._indent);
  }
  if (placeIn(view._path, value) === 0) return showObject(view, value, level);
  if (placeIn(view._cycles, value) === 0) kernel.push(view._cycles, value);
  return `[Circular *${placeIn(view._cycles, value)}]`;
}

export function shown(value: any, depth: number): string {
  return show(newView(depth), value, 0);
}
