// The life of a process: its main script or module, and then the turns of libuv's loop.

import * as kernel from "../kernel.js";
import { react } from "../builtins/promise.ts";
import { start, wait } from "../language/async.ts";
import { announceExit, exit, exitCode, setExitCode, tell, uncaught } from "./exit.ts";
import { hasReferencedImmediate, runImmediates } from "./immediates.ts";
import { drain } from "./ticks.ts";
import { referenced, runTimers } from "./timers.ts";

function isAlive(): boolean {
  return referenced > 0 || hasReferencedImmediate();
}

function guarded(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    uncaught(error, "uncaughtException");
  }
  drain();
}

/** Mirrors `SpinEventLoop` and `uv_run`. The other phases have nothing to do without I/O. */
function spin(): void {
  do {
    if (isAlive()) runTimers();
    while (isAlive()) {
      runImmediates();
      runTimers();
    }
    guarded(() => tell("beforeExit", exitCode ?? 0));
  } while (isAlive());
}

/** The microtasks that a listener of `exit` queues still run, unless it throws. */
function end(reason?: string, place?: number): never {
  try {
    announceExit();
    drain();
  } catch (error) {
    uncaught(error, "uncaughtException");
  }
  return exit(reason, undefined, place);
}

export function runScript(main: () => void): never {
  guarded(main);
  spin();
  return end();
}

/** A module is evaluated in a microtask, so its own microtasks come before its ticks. */
export function runModule(main: () => void, awaits: boolean): never {
  let evaluation: any;
  const fail = (error: any) => {
    start(() => {
      // The error passes through the awaits of Node's loader.
      for (let left = awaits ? 4 : 3; left > 0; left--) wait(undefined);
      uncaught(error, "unhandledRejection");
    });
  };
  kernel.soon(() => react((evaluation = start(main)), undefined, fail, undefined), undefined);
  drain();
  spin();
  if (!kernel.isPending(evaluation) || exitCode) return end();
  setExitCode(13);
  return end("unsettled top-level await", kernel.placeOfWait(evaluation));
}
