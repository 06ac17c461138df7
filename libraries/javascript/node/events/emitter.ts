// `EventEmitter`. Its listeners are in ordinary properties, as in Node, because programs print them.

import * as kernel from "../../kernel.js";
import { symbolFor } from "../../builtins/symbol.ts";
import { CONFIGURABLE } from "../../language/properties.ts";
import { coded, requireType } from "../arguments.ts";
import { listenOn } from "../exit.ts";
import { shown } from "../inspect/values.ts";
import { nextTick } from "../ticks.ts";
import { on, once } from "./waiting.ts";

const EVENTS = "_events";
const COUNT = "_eventsCount";
const LIMIT = "_maxListeners";
const SHAPE = kernel.symbol("shapeMode");
const CAPTURES = kernel.symbol("kCapture");
const MONITOR = kernel.symbol("events.errorMonitor");

/** The real process has listeners of Node's own, so a program must not see this one's. */
function booksOf(emitter: any): any {
  return emitter._isProcess ? (emitter._books ??= {}) : emitter;
}

function eventsOf(emitter: any): any {
  return booksOf(emitter)[EVENTS];
}

function reset(emitter: any): void {
  booksOf(emitter)[EVENTS] = kernel.create(null);
  booksOf(emitter)[COUNT] = 0;
}

/** A copy, so that changes do not affect an event that is under way. */
function listenersOf(emitter: any, type: any): any[] {
  const held = eventsOf(emitter)?.[type];
  return held === undefined ? [] : typeof held === "function" ? [held] : kernel.slice(held, 0, held.length);
}

function keep(emitter: any, type: any, list: any[]): void {
  if (eventsOf(emitter)[type] === undefined) booksOf(emitter)[COUNT]++;
  if (list.length > 0) {
    eventsOf(emitter)[type] = list.length === 1 ? list[0] : list;
  } else {
    booksOf(emitter)[COUNT]--;
    delete eventsOf(emitter)[type];
  }
}

function add(emitter: any, type: any, listener: any, isFirst: boolean): any {
  requireType(listener, "function", "listener");
  if (emitter._isProcess) {
    if (type === "warning" || type === "multipleResolves") kernel.refuse(`the event \`${type}\` of the process`);
    listenOn(emitter);
  }
  if (eventsOf(emitter) === undefined) reset(emitter);
  if (eventsOf(emitter).newListener) emitter.emit("newListener", type, listener.listener ?? listener);
  const list = listenersOf(emitter, type);
  const at = isFirst ? 0 : list.length;
  const wasWarned = eventsOf(emitter)[type]?.warned;
  kernel.splice(list, at, at, [listener]);
  const limit = emitter[LIMIT] ?? EventEmitter.defaultMaxListeners;
  if (wasWarned || (limit > 0 && list.length > limit)) (list as any).warned = true;
  keep(emitter, type, list);
  return emitter;
}

function addListener(this: any, type: any, listener: any): any {
  return add(this, type, listener, false);
}

function removeListener(this: any, type: any, listener: any): any {
  requireType(listener, "function", "listener");
  const list = listenersOf(this, type);
  let at = list.length - 1;
  while (at >= 0 && list[at] !== listener && list[at].listener !== listener) at--;
  if (at < 0) return this;
  const told = (list.length === 1 && list[0].listener) || listener;
  kernel.splice(list, at, at + 1, []);
  keep(this, type, list);
  if (eventsOf(this).removeListener) this.emit("removeListener", type, told);
  return this;
}

function single(emitter: any, type: any, listener: any): any {
  requireType(listener, "function", "listener");
  let hasRun = false;
  const wrapper: any = (...list: any[]) => {
    if (hasRun) return;
    emitter.removeListener(type, wrapper);
    hasRun = true;
    return kernel.apply(listener, emitter, list);
  };
  kernel.define(wrapper, "name", "bound onceWrapper", CONFIGURABLE);
  wrapper.listener = listener;
  return wrapper;
}

function unheard(error: any): any {
  if (error instanceof Error) return error;
  const made = coded(new Error(`Unhandled error. (${shown(error, 2)})`), "ERR_UNHANDLED_ERROR");
  made.context = error;
  return made;
}

function reportRejection(emitter: any, error: any, type: any, list: any[]): void {
  const method = emitter[symbolFor("nodejs.rejection")];
  if (typeof method === "function") return kernel.apply(method, emitter, [error, type, ...list]);
  emitter[CAPTURES] = false;
  try {
    emitter.emit("error", error);
  } finally {
    emitter[CAPTURES] = true;
  }
}

function namesOf(emitter: any): any[] {
  return eventsOf(emitter) === undefined ? [] : kernel.keys(eventsOf(emitter));
}

function initialise(this: any, options: any): void {
  if (eventsOf(this) === undefined || eventsOf(this) === eventsOf(kernel.prototypeOf(this))) reset(this);
  this[LIMIT] = this[LIMIT] || undefined;
  this[SHAPE] = false;
  this[CAPTURES] = !!options?.captureRejections;
}

export class EventEmitter {
  static _lacks = `EventEmitterAsyncResource addAbortListener captureRejections getMaxListeners init usingDomains
    kMaxEventTargetListeners kMaxEventTargetListenersWarned setMaxListeners`;
  static defaultMaxListeners = 10;
  static errorMonitor = MONITOR;
  static once = once;
  static on = on;
  _hidesMethods = true;
  addListener = addListener;
  on = addListener;
  removeListener = removeListener;
  off = removeListener;

  constructor(options: any) {
    kernel.apply(initialise, this, [options]);
  }

  /** `EventEmitter.call(this)`. */
  static _callOn = initialise;

  static get EventEmitter(): any {
    return EventEmitter;
  }

  static get captureRejectionSymbol(): any {
    return symbolFor("nodejs.rejection");
  }

  static listenerCount(emitter: any, type: any): number {
    return emitter.listenerCount(type);
  }

  static getEventListeners(emitter: any, type: any): any[] {
    if (typeof emitter.listeners === "function") return emitter.listeners(type);
    const found: any[] = [];
    for (const entry of emitter._entries ?? kernel.refuse("the listeners of something that has no events")) {
      if (entry._type === type) kernel.push(found, entry._listener);
    }
    return found;
  }

  emit(this: any, type: any, ...list: any[]): boolean {
    if (type === "error" && eventsOf(this)?.[MONITOR]) this.emit(MONITOR, ...list);
    const listeners = listenersOf(this, type);
    if (type === "error" && listeners.length === 0) throw unheard(list[0]);
    for (const listener of listeners) {
      const result = kernel.apply(listener, this, list);
      if (!this[CAPTURES] || typeof result?.then !== "function") continue;
      result.then(undefined, (error: any) => nextTick(reportRejection, this, error, type, list));
    }
    return listeners.length > 0;
  }

  prependListener(type: any, listener: any): any {
    return add(this, type, listener, true);
  }

  once(type: any, listener: any): any {
    this.on(type, single(this, type, listener));
    return this;
  }

  prependOnceListener(type: any, listener: any): any {
    this.prependListener(type, single(this, type, listener));
    return this;
  }

  removeAllListeners(this: any, ...types: any[]): any {
    const isWatched = eventsOf(this)?.removeListener !== undefined;
    for (const type of types.length === 0 ? namesOf(this) : [types[0]]) {
      if (types.length === 0 && type === "removeListener") continue;
      const list = listenersOf(this, type);
      if (!isWatched && list.length > 0) keep(this, type, []);
      for (let at = list.length - 1; isWatched && at >= 0; at--) this.removeListener(type, list[at]);
    }
    return isWatched && types.length === 0 ? this.removeAllListeners("removeListener") : this;
  }

  listeners(type: any): any[] {
    const found: any[] = [];
    for (const listener of listenersOf(this, type)) kernel.push(found, listener.listener ?? listener);
    return found;
  }

  rawListeners(type: any): any[] {
    return listenersOf(this, type);
  }

  listenerCount(type: any, wanted: any): number {
    let count = 0;
    for (const held of listenersOf(this, type)) {
      if (wanted == null || held === wanted || held.listener === wanted) count++;
    }
    return count;
  }

  eventNames(): any[] {
    return namesOf(this);
  }

  setMaxListeners(this: any, limit: any): any {
    if (typeof limit !== "number" || !(limit >= 0)) kernel.refuse("such a limit on listeners");
    this[LIMIT] = limit;
    return this;
  }

  getMaxListeners(this: any): number {
    return this[LIMIT] ?? EventEmitter.defaultMaxListeners;
  }
}
