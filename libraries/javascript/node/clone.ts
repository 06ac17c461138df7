// `structuredClone`.

import * as kernel from "../kernel.js";
import { eachListed } from "../builtins/members.ts";
import { mentioned } from "../language/failures.ts";
import { UNLISTED, USUAL } from "../language/properties.ts";
import { DOMException_ } from "./dom_exception.ts";

function copyOfError(error: any): any {
  let class_: any = Error;
  for (const other of [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]) {
    if (other.name === error.name) class_ = other;
  }
  const copy = new class_(kernel.own(error, "message") && error.message);
  copy.stack = error.stack;
  return copy;
}

/** A copy that has yet to be filled. */
function shellOf(value: any): any {
  if (kernel.isArray(value)) return new Array(value.length);
  if (value._collection === "Map") return new Map();
  if (value._collection === "Set") return new Set();
  if (value._time !== undefined) return new Date(value._time);
  if (value._flags !== undefined) return new RegExp(value._source, value._flags);
  if (value._primitive !== undefined) return Object(value._primitive);
  if (value[Symbol.toStringTag] !== undefined || value._isArguments || value._callback) kernel.refuse("cloning this");
  return value._isError ? copyOfError(value) : {};
}

function clone(value: any, copies: any): any {
  if (typeof value === "symbol" || typeof value === "function" || kernel.isPromise(value)) {
    throw new DOMException_(`${mentioned(value)} could not be cloned.`, "DataCloneError");
  }
  if (!kernel.isObject(value)) return value;
  const known = kernel.lookUp(copies, value);
  if (known !== undefined) return known;
  const copy = shellOf(value);
  kernel.store(copies, value, copy);
  if (value._collection !== undefined) {
    for (let index = 0; index < kernel.size(value._table); index++) {
      const entry = kernel.valueAt(value._table, index);
      if (value._collection === "Set") copy.add(clone(entry._key, copies));
      else copy.set(clone(entry._key, copies), clone(entry._value, copies));
    }
  } else if (value._isError) {
    if (kernel.own(value, "cause")) kernel.define(copy, "cause", clone(value.cause, copies), UNLISTED);
  } else if (kernel.isArray(copy) || kernel.prototypeOf(copy) === Object.prototype) {
    eachListed(value, false, (key) => kernel.define(copy, key, clone(value[key], copies), USUAL));
  }
  return copy;
}

export function structuredClone(value: any, options: any = undefined): any {
  if (options?.transfer !== undefined) kernel.refuse("the option `transfer`");
  return clone(value, kernel.table());
}
