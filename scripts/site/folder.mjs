// Writes files into a folder that may hold others. A record of digests says which are ours to replace.

import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @import { Files } from "./files.mjs" */

const RECORD = ".awaitlab-site";

/**
 * Changes nothing if a file is in the way that an earlier call did not write, or that has been edited since.
 * @param {string} folder
 * @param {Files} files
 */
export function writeInto(folder, files) {
  const before = recorded(folder);
  const after = new Map([...files].map(([path, content]) => [path, digest(content)]));
  const found = (/** @type {string} */ path) => digestAt(join(folder, path));

  const isFree = (/** @type {string} */ path) => [undefined, before.get(path), after.get(path)].includes(found(path));
  const inTheWay = [...files.keys()].filter((path) => !isFree(path));
  if (inTheWay.length > 0) throw refusal(folder, inTheWay);

  for (const [path, written] of before) {
    if (found(path) === written) rmSync(join(folder, path));
  }
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  writeFileSync(join(folder, RECORD), [...after].map(([path, written]) => `${written}  ${path}\n`).join(""));
}

/**
 * The digest of each file that the last call wrote.
 * @param {string} folder
 * @returns {Map<string, string>}
 */
function recorded(folder) {
  const record = join(folder, RECORD);
  if (!digestAt(record)) return new Map();
  if (!lstatSync(record).isFile()) throw refusal(folder, [RECORD]);
  const entry = (/** @type {string} */ line) => {
    const [, written, path] = /^([0-9a-f]{64}) {2}([\w./-]+)$/.exec(line) ?? [];
    if (!path || path.includes("..")) throw refusal(folder, [RECORD]);
    return /** @type {const} */ ([path, written]);
  };
  return new Map(readFileSync(record, "utf8").trimEnd().split(/\r?\n/).map(entry));
}

/** @param {string} path */
function digestAt(path) {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  return entry && (entry.isFile() ? digest(readFileSync(path)) : "not a file");
}

/** @param {Buffer} content */
function digest(content) {
  return createHash("sha256").update(content).digest("hex");
}

/**
 * @param {string} folder
 * @param {string[]} paths
 */
function refusal(folder, paths) {
  const list = paths.map((path) => `  ${join(folder, path)}\n`).join("");
  return new Error(
    `nothing was written, since these are yours or were edited:\n${list}Move them, or name another folder.`,
  );
}
