// `process`. It has no arguments and an empty environment.

import * as kernel from "../kernel.js";
import { elapsed } from "./clock.ts";
import { EventEmitter } from "./events/emitter.ts";
import { announceExit, exit, exitCode, setExitCode } from "./exit.ts";
import { stderr, stdout } from "./streams.ts";
import { nextTick } from "./ticks.ts";

class Environment {
  static _lacks = "HOME HOSTNAME LANG LOGNAME PATH PWD SHELL TERM TMPDIR TZ USER";
  static _holdsText = true;
}

const ENVIRONMENT = kernel.statics(Environment);

function nanoseconds(): number {
  return kernel.math("floor", elapsed() * 1e6 + 0.5);
}

class hrtime {
  static bigint(): bigint {
    return kernel.bigint(`${nanoseconds()}`);
  }

  static _call(since: any): number[] {
    const now = nanoseconds();
    const time = since === undefined ? now : now - since[0] * 1e9 - since[1];
    const seconds = kernel.math("floor", time / 1e9);
    return [seconds, time - seconds * 1e9];
  }
}

function setCode(code: any): void {
  const number = typeof code === "string" && code !== "" ? +code : code;
  if (code != null && number !== (number | 0)) kernel.refuse("an exit code that is not an integer");
  setExitCode(number ?? undefined);
}

function standIn(value: any): any {
  kernel.standIn();
  return value;
}

class Members {
  static _lacks = `abort allowedNodeEnvironmentFlags arch argv0 assert availableMemory binding chdir config
    constrainedMemory constructor cpuUsage cwd debugPort dlopen domain execArgv execPath execve features finalization
    getActiveResourcesInfo getBuiltinModule getegid geteuid getgid getgroups getuid hasUncaughtExceptionCaptureCallback
    initgroups kill loadEnvFile mainModule memoryUsage moduleLoadList openStdin ppid reallyExit ref release report
    resourceUsage setSourceMapsEnabled setUncaughtExceptionCaptureCallback setegid seteuid setgid setgroups setuid
    sourceMapsEnabled stdin threadCpuUsage title umask unref versions _debugEnd _debugProcess
    _events _eventsCount _exiting _fatalException _getActiveHandles _getActiveRequests _kill _linkedBinding
    _preload_modules _rawDebug _startProfilerIdleNotifier _stopProfilerIdleNotifier _tickCallback`;
  static _isProcess = true;
  static [Symbol.toStringTag] = "process";
  static nextTick = nextTick;
  static hrtime = hrtime;
  static stdout = stdout;
  static stderr = stderr;

  static exit(...list: any[]): never {
    if (list.length > 0) setCode(list[0]);
    announceExit();
    return exit();
  }

  static get exitCode(): any {
    return exitCode;
  }

  static set exitCode(code: any) {
    setCode(code);
  }

  static eventNames(): never {
    return kernel.refuse("the listeners that Node itself gives the process");
  }

  static uptime(): number {
    return elapsed() / 1000;
  }

  /** It goes to standard error, and a listener for it is refused. */
  static emitWarning(): void {}

  static get env(): any {
    return standIn(ENVIRONMENT);
  }

  static get argv(): string[] {
    return standIn(["<node>", "<file>"]);
  }

  static get pid(): number {
    return standIn(1000);
  }

  static get platform(): string {
    return standIn("linux");
  }

  static get version(): string {
    return standIn("v22.0.0");
  }
}

function emitting(object: any): any {
  kernel.setPrototype(object, EventEmitter.prototype);
  return object;
}

export const process: any = emitting(kernel.statics(Members));
