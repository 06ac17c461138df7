// Starts a playground on a free port of loopback, and a browser that can reach nothing else.
//
//   AWAITLAB          the command that serves it, if not the debug build
//   AWAITLAB_SITE     a folder from `scripts/build-site`, to test that instead
//   AWAITLAB_BROWSER  `chromium`, which is the default, or `firefox`
//   CHROMIUM, FIREFOX where the browser is, if not on PATH

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { AddressInfo } from "node:net" */

const BINARY = process.env.AWAITLAB ?? fileURLToPath(new URL("../../target/debug/awaitlab", import.meta.url));
export const SITE = process.env.AWAITLAB_SITE;

/** So long that no test depends on the speed of the machine. */
export const LIMITS = { seconds: 600, mebibytes: 512 };

/** A static host that knows no more types than a page cannot do without. */
const TYPES = new Map(
  Object.entries({ ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" }),
);
const SUB_PATH = "/someone/a%20playground/";

export async function start() {
  const { address, close } = await (SITE ? host(SITE) : serve());
  const browser = await launch().catch((error) => (close(), Promise.reject(error)));

  async function stop() {
    close();
    await browser.close();
  }
  return { address, browser, stop };
}

export function launch() {
  const onPath = (/** @type {string} */ name) => execFileSync("which", [name], { encoding: "utf8" }).trim();
  const name = process.env.AWAITLAB_BROWSER ?? "chromium";
  if (name === "chromium") {
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic", "--disable-gpu"];
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath(name), args });
  }
  if (name !== "firefox") throw new Error(`AWAITLAB_BROWSER is ${name}, and not chromium or firefox`);
  // This channel drives a stock Firefox, over WebDriver BiDi. Playwright 1.65 sends commands that Firefox 153 lacks.
  const executablePath = process.env.FIREFOX ?? onPath(name);
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: { "network.dns.disabled": true } });
}

export async function serve() {
  const limits = ["--max-seconds", `${LIMITS.seconds}`, "--max-memory", `${LIMITS.mebibytes}`];
  const server = spawn(BINARY, ["serve", "--port", "0", ...limits], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(server.stdout), "line");
  return { address: /** @type {string} */ (line.slice(line.indexOf("http://"))), close: () => void server.kill() };
}

/** @typedef {{status?: number, headers?: Record<string, string>, body?: string | Buffer}} Replacement */

/**
 * Serves a folder's files, at a sub-path.
 * @param {string} folder
 * @param {Record<string, Replacement>} instead what differs from the file, by path
 */
export async function host(folder, instead = {}) {
  instead["limits.json"] ??= { body: JSON.stringify(LIMITS) };
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    if (!pathname.startsWith(SUB_PATH)) return response.writeHead(404).end();
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    const file = await readFile(join(folder, path)).catch(() => undefined);
    const { status = file ? 200 : 404, headers = {}, body = file } = instead[path] ?? {};
    const type = TYPES.get(extname(path)) ?? "text/plain";
    response.writeHead(status, { "Content-Type": type, "X-Content-Type-Options": "nosniff", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close().closeAllConnections() };
}
