// `scripts/build-site` in a folder that holds other files.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { filesIn } from "../../scripts/site/files.mjs";
import { writeInto } from "../../scripts/site/folder.mjs";

let folder = "";
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "site-"))));
afterEach(() => rmSync(folder, { recursive: true }));

/** @param {Record<string, string>} files */
const build = (files) =>
  writeInto(folder, new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const write = (/** @type {string} */ path, /** @type {string} */ text) => writeFileSync(join(folder, path), text);
const held = () => Object.fromEntries([...filesIn(folder)].map(([path, content]) => [path, `${content}`]));

test("a build replaces an earlier one's files, and leaves the user's", () => {
  write("CNAME", "mine");
  build({ "index.html": "1", "views/old.js": "1", "edited.js": "1" });
  write("edited.js", "mine");
  build({ "index.html": "2", "views/new.js": "2" });
  assert.deepEqual(held(), { CNAME: "mine", "edited.js": "mine", "index.html": "2", "views/new.js": "2" });
});

test("a build changes nothing if a file of the user's, or an edited one, is in the way", () => {
  build({ "a.js": "1", "b.js": "1" });
  write("b.js", "mine");
  write("index.html", "mine");
  assert.throws(() => build({ "a.js": "2", "b.js": "2", "index.html": "2" }), /b\.js\n.*index\.html/);
  assert.deepEqual(held(), { "a.js": "1", "b.js": "mine", "index.html": "mine" });
});

test("a build writes through no link, and over no folder", () => {
  symlinkSync("elsewhere", join(folder, "a.js"));
  mkdirSync(join(folder, "b.js"));
  assert.throws(() => build({ "a.js": "1", "b.js": "1" }), /a\.js\n.*b\.js/);
  assert.throws(() => readFileSync(join(folder, "elsewhere")), /ENOENT/);
});

test("a build keeps a file of the user's that has the name of its record, or of one of its folders", () => {
  write("views", "mine");
  assert.throws(() => build({ "a.js": "1", "views/b.js": "1" }), /views/);
  write(".awaitlab-site", "mine");
  assert.throws(() => build({ "a.js": "1" }), /\.awaitlab-site/);
  assert.deepEqual(held(), { views: "mine" });
});
