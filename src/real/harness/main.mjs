// Runs programs on request, one at a time. `runner.rs` describes the protocol.
import { readSync, writeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** @param {unknown} event */
function report(event) {
  writeSync(1, `${JSON.stringify(event)}\n`);
}

// Reading blocks, as a stream would keep the event loop from draining. Importing `node:process` would unblock it.
function readRequest() {
  const buffer = Buffer.alloc(4096);
  let line = "";
  while (!line.endsWith("\n")) {
    const length = readSync(0, buffer);
    if (length === 0) process.exit();
    line += buffer.toString("ascii", 0, length);
  }
  return line.split(";").map((part) => part.trim().split(" ").map(Number));
}

/** @param {number} tick @param {number[]} pauses @param {number[]} extras */
function hooks(tick, pauses, extras) {
  const started = performance.now();
  return {
    /** @param {string} print */
    output: (print) => report({ print }),
    pause() {
      const micros = pauses.shift();
      if (micros) Atomics.wait(sleeper, 0, 0, micros / 1000);
    },
    /** @param {number | bigint} ticks */
    delay(ticks) {
      if (ticks <= 0) return 0;
      const millis = Math.ceil((Number(ticks) * tick + (extras.shift() ?? 0)) / 1000);
      report({ timer: millis * 1000 });
      return millis;
    },
    now: () => Math.floor(((performance.now() - started) * 1000) / tick),
    /** @param {string} fault */
    fault(fault) {
      report({ fault });
      process.exit();
    },
    /** Ends the process in an error, which is JSON already. @param {string} error */
    crash(error) {
      writeSync(1, `{"error":${error}}\n`);
      process.exit();
    },
  };
}

for (;;) {
  report("ready");
  const [[index, tick], pauses, extras] = readRequest();
  const program = await import(`./program_${index}.mjs`);
  // A loop that has drained once says so again only after it has had more work.
  await setImmediate();
  const [ending, value] = await program.default(hooks(tick, pauses, extras));
  writeSync(1, ending === "hung" ? '"hung"\n' : `{"${ending}":${value}}\n`);
}
