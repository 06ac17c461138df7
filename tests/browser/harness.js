// Starts a playground on a free port of loopback, and a Chromium that can reach nothing else.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.AWAITLAB ?? fileURLToPath(new URL("../../target/debug/awaitlab", import.meta.url));

export async function start() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic", "--disable-gpu"];
  const browser = await chromium.launch({ executablePath, args });
  const server = spawn(BINARY, ["serve", "--port", "0", "--max-seconds", "600"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  const address = line.slice(line.indexOf("http://"));

  async function stop() {
    server.kill();
    await browser.close();
  }
  return { address, browser, stop };
}
