// Async functions. Each call is a task, which runs at once until it first awaits.

import * as kernel from "../kernel.js";
import { Promise_, pending, promiseOf, reject, resolve } from "../builtins/promise.ts";
import { noteHandled } from "../node/rejections.ts";

export function start(body: () => any): any {
  const promise = pending();
  const live = () => {
    try {
      const result = body();
      kernel.ends(result, false);
      resolve(promise, result);
    } catch (error) {
      kernel.ends(error, true);
      reject(promise, error);
    }
  };
  kernel.runNow(kernel.task(promise, body, live));
  return promise;
}

/** `await`, which takes one microtask after a promise has settled. Any function that a task calls can use it. */
export function wait(value: any): any {
  const promise = promiseOf(Promise_, value);
  noteHandled(promise);
  kernel.wait(promise);
  if (kernel.isRejected(promise)) throw kernel.resultOf(promise);
  return kernel.resultOf(promise);
}
