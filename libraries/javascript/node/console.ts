// `console`, with standard output a pipe. What goes to standard error is no part of an outcome.
// Some methods print through `console.log`, which a program may have replaced.

import * as kernel from "../kernel.js";
import { registry } from "../builtins/symbol.ts";
import { elapsed } from "./clock.ts";
import { formatted } from "./inspect/format.ts";
import { viewWith } from "./inspect/options.ts";
import { tableOf } from "./inspect/table.ts";
import { hanging, holds, padded, spaces } from "./inspect/text.ts";
import { CUSTOM, show } from "./inspect/values.ts";

let indent = 0;
let counts: any;
let starts: any;

function print(text: string): void {
  kernel.write(indent === 0 ? `${text}\n` : `${spaces(indent)}${hanging(text, indent)}\n`);
}

/** Text for standard error is made only if making it could run the program's own code. */
function discard(list: any[]): void {
  const isPattern = typeof list[0] === "string" && list.length > 1 && holds(list[0], "%");
  if (isPattern || (registry !== undefined && kernel.lookUp(registry, CUSTOM))) formatted(list);
}

function openGroup(list: any[]): void {
  if (list.length > 0) console.log(...list);
  indent += 2;
}

function duration(time: number): string {
  if (time < 1000) return `${+kernel.toFixed(time, 3)}ms`;
  const seconds = kernel.toFixed((time % 60000) / 1000, 3);
  if (time < 60000) return `${seconds}s`;
  const minutes = kernel.math("floor", time / 60000);
  const rest = seconds.length < 6 ? `0${seconds}` : seconds;
  if (minutes < 60) return `${minutes}:${rest} (m:ss.mmm)`;
  return `${kernel.math("floor", minutes / 60)}:${padded(minutes % 60, 2)}:${rest} (h:mm:ss.mmm)`;
}

function printTime(label: string, list: any[]): void {
  const start = starts && kernel.lookUp(starts, label);
  if (start === undefined) return;
  console.log("%s: %s", label, duration(elapsed() - start), ...list);
}

class Members {
  static _lacks = `Console context createTask _ignoreErrors _stderr _stderrErrorHandler _stdout _stdoutErrorHandler
    _times`;
  static [Symbol.toStringTag] = "console";

  static log(...list: any[]): void {
    print(formatted(list));
  }

  static info(...list: any[]): void {
    print(formatted(list));
  }

  static debug(...list: any[]): void {
    print(formatted(list));
  }

  static dirxml(...list: any[]): void {
    print(formatted(list));
  }

  static dir(value: any, options: any): void {
    print(show(viewWith(options, true), value, 0));
  }

  static table(data: any, wanted: any): void {
    if (wanted !== undefined && !kernel.isArray(wanted)) kernel.refuse("a table whose columns are no array");
    console.log(typeof data === "object" && data !== null ? tableOf(data, wanted) : data);
  }

  static error(...list: any[]): void {
    discard(list);
  }

  static warn(...list: any[]): void {
    discard(list);
  }

  static trace(...list: any[]): void {
    discard(list);
  }

  static clear(): void {}
  static profile(): void {}
  static profileEnd(): void {}
  static timeStamp(): void {}

  static assert(isTrue: any, message: any): void {
    if (!isTrue) kernel.failed(typeof message === "string" ? message : "console.assert");
  }

  static group(...list: any[]): void {
    openGroup(list);
  }

  static groupCollapsed(...list: any[]): void {
    openGroup(list);
  }

  static groupEnd(): void {
    if (indent > 0) indent -= 2;
  }

  static count(label: any = "default"): void {
    const name = `${label}`;
    counts ??= kernel.table();
    kernel.store(counts, name, (kernel.lookUp(counts, name) ?? 0) + 1);
    console.log(`${name}: ${kernel.lookUp(counts, name)}`);
  }

  static countReset(label: any = "default"): void {
    if (counts !== undefined && typeof label === "string") kernel.discard(counts, label);
  }

  static time(label: any = "default"): void {
    const name = `${label}`;
    starts ??= kernel.table();
    if (kernel.lookUp(starts, name) === undefined) kernel.store(starts, name, elapsed());
  }

  static timeLog(label: any = "default", ...list: any[]): void {
    printTime(`${label}`, list);
  }

  static timeEnd(label: any = "default"): void {
    printTime(`${label}`, []);
    if (starts !== undefined) kernel.discard(starts, `${label}`);
  }
}

export const console: any = kernel.statics(Members);
