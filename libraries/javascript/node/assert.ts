// `assert`. Messages that quote the source or hold a diff are refused if they are read.

import * as kernel from "../kernel.js";
import { eachListed } from "../builtins/members.ts";
import { ACCESSOR, CONFIGURABLE } from "../language/properties.ts";
import { coded, requireType } from "./arguments.ts";
import { areAlike, areEqual } from "./equality.ts";
import { shown } from "./inspect/values.ts";

class AssertionError extends Error {
  _secret = "an `AssertionError`";
  override name = "AssertionError";

  constructor() {
    super();
    kernel.refuse("making an `AssertionError`");
  }
}

/** The message of a failure, if it is simple. A strict comparison adds its values even to one that is given. */
function messageOf(operator: string, actual: any, expected: any, given: any): string | undefined {
  const hasDiff = operator === "strictEqual" || operator === "deepStrictEqual";
  if (given != null && !hasDiff) return `${given}`;
  if (kernel.isObject(actual) || kernel.isObject(expected)) return undefined;
  const left = shown(actual, 0);
  const right = shown(expected, 0);
  if (left.length + right.length > 12 || (actual === 0 && expected === 0)) return undefined;
  if (operator === "==" || operator === "!=") return `${left} ${operator} ${right}`;
  const usual = `Expected values to be strictly ${operator === "strictEqual" ? "equal" : "deep-equal"}:`;
  return hasDiff ? `${given || usual}\n\n${left} !== ${right}\n` : undefined;
}

function unread(): never {
  return kernel.refuse("the message of this failed assertion");
}

function fail(operator: string, actual: any, expected: any, given: any, message: string | undefined): never {
  kernel.failed(typeof given === "string" ? given : operator === "==" ? "assert" : `assert.${operator}`);
  if (given instanceof Error) throw given;
  const error = kernel.construct(Error, [message ?? ""], AssertionError);
  error.generatedMessage = !given;
  coded(error, "ERR_ASSERTION");
  error.actual = actual;
  error.expected = expected;
  error.operator = operator;
  error.diff = "simple";
  if (message !== undefined) throw error;
  kernel.define(error, "message", [unread, undefined], ACCESSOR | CONFIGURABLE);
  error._head = undefined;
  throw error;
}

function comparison(operator: string, holds: (actual: any, expected: any) => boolean): any {
  return (actual: any, expected: any, given: any) => {
    if (!holds(actual, expected)) fail(operator, actual, expected, given, messageOf(operator, actual, expected, given));
  };
}

function ok(value: any, given: any): void {
  if (!value) fail("==", value, true, given, given == null ? undefined : `${given}`);
}

function fits(error: any, expected: any): boolean {
  if (expected._flags !== undefined) return expected.exec(`${error}`) !== null;
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return !kernel.inherits(expected, Error) && kernel.apply(expected, {}, [error]) === true;
  }
  if (!kernel.isObject(error)) return false;
  const keys = expected instanceof Error ? ["name", "message"] : [];
  eachListed(expected, false, (key) => kernel.push(keys, key));
  for (const key of keys) {
    const isPattern = typeof error[key] === "string" && expected[key]?._flags !== undefined;
    if (isPattern && expected[key].exec(error[key])) continue;
    if (!(key in error) || !areAlike(error[key], expected[key], true, [])) return false;
  }
  return true;
}

/** `thrown` holds the error, if there was one. */
function expectError(operator: string, thrown: any[], expected: any, given: any): void {
  if (typeof expected === "string") return expectError(operator, thrown, undefined, expected);
  if (thrown.length > 0) {
    if (expected != null && !fits(thrown[0], expected)) fail(operator, thrown[0], expected, given, undefined);
    return;
  }
  const what = `${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}`;
  const message = `Missing expected ${what}${given ? `: ${given}` : "."}`;
  fail(operator, undefined, expected, message, message);
}

function expectNone(operator: string, thrown: any[], expected: any): void {
  if (thrown.length === 0) return;
  if (kernel.isObject(expected) && !fits(thrown[0], expected)) throw thrown[0];
  fail(operator, thrown[0], expected, undefined, undefined);
}

function thrownBy(work: any): any[] {
  requireType(work, "function", "fn");
  try {
    work();
  } catch (error) {
    return [error];
  }
  return [];
}

async function rejectionOf(work: any): Promise<any[]> {
  const promise = typeof work === "function" ? work() : work;
  if (!kernel.isPromise(promise)) kernel.refuse("expecting a rejection of what is no promise");
  try {
    await promise;
  } catch (error) {
    return [error];
  }
  return [];
}

function matching(operator: string, isWanted: boolean): any {
  return (text: any, pattern: any, given: any) => {
    if (pattern?._flags === undefined) kernel.refuse("matching against what is no regular expression");
    if (typeof text === "string" && (pattern.exec(text) !== null) === isWanted) return;
    fail(operator, text, pattern, given, given ? `${given}` : undefined);
  };
}

export class assert {
  static _lacks = "Assert CallTracker partialDeepStrictEqual";
  static _call = ok;
  static ok = ok;
  static AssertionError = AssertionError;
  static equal = comparison("==", (left, right) => areEqual(left, right, false));
  static notEqual = comparison("!=", (left, right) => !areEqual(left, right, false));
  static strictEqual = comparison("strictEqual", (left, right) => areEqual(left, right, true));
  static notStrictEqual = comparison("notStrictEqual", (left, right) => !areEqual(left, right, true));
  static deepEqual = comparison("deepEqual", (left, right) => areAlike(left, right, false, []));
  static notDeepEqual = comparison("notDeepEqual", (left, right) => !areAlike(left, right, false, []));
  static deepStrictEqual = comparison("deepStrictEqual", (left, right) => areAlike(left, right, true, []));
  static notDeepStrictEqual = comparison("notDeepStrictEqual", (left, right) => !areAlike(left, right, true, []));
  static match = matching("match", true);
  static doesNotMatch = matching("doesNotMatch", false);

  static get strict(): any {
    return assert_strict;
  }

  static fail(given: any, ...rest: any[]): never {
    if (rest.length > 0) kernel.refuse("`assert.fail` with several arguments");
    return fail("fail", undefined, undefined, given, `${given ?? "Failed"}`);
  }

  static ifError(value: any): void {
    if (value != null) fail("ifError", value, null, undefined, undefined);
  }

  static throws(work: any, expected: any, given: any): void {
    expectError("throws", thrownBy(work), expected, given);
  }

  static doesNotThrow(work: any, expected: any): void {
    expectNone("doesNotThrow", thrownBy(work), expected);
  }

  static async rejects(work: any, expected: any, given: any): Promise<void> {
    expectError("rejects", await rejectionOf(work), expected, given);
  }

  static async doesNotReject(work: any, expected: any): Promise<void> {
    expectNone("doesNotReject", await rejectionOf(work), expected);
  }
}

export class assert_strict extends assert {
  static override _call = ok;
  static override equal = comparison("strictEqual", (left, right) => areEqual(left, right, true));
  static override notEqual = comparison("notStrictEqual", (left, right) => !areEqual(left, right, true));
  static override deepEqual = comparison("deepStrictEqual", (left, right) => areAlike(left, right, true, []));
  static override notDeepEqual = comparison("notDeepStrictEqual", (left, right) => !areAlike(left, right, true, []));
}
