// What the static site is made of.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { Library } from "../../src/playground/site/library.js";

/** @typedef {Map<string, Buffer>} Files each by its path in the site */

const PLAYGROUND = fileURLToPath(new URL("../../src/playground", import.meta.url));

/** What `serve` says in a header, which a static host does not send, with leave to run WebAssembly. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'";

/**
 * The page that `serve` has, with the files of `site` laid over it, and the library.
 * @param {Buffer} module compressed with gzip
 * @returns {Files}
 */
export function siteFiles(module) {
  const files = new Map([...filesIn(join(PLAYGROUND, "page")), ...filesIn(join(PLAYGROUND, "site"))]);
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  const page = String(files.get("index.html")).replace(/<meta charset.*/, `$&\n    ${policy}`);
  const introduction = new Library(new WebAssembly.Module(gunzipSync(module))).introduce();
  return files
    .set("index.html", Buffer.from(page))
    .set("introduction.json", Buffer.from(JSON.stringify(introduction)))
    .set("awaitlab.wasm.gz", module);
}

/**
 * The files under a folder, but for hidden ones and declarations of types.
 * @param {string} folder
 * @returns {Files}
 */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const wanted = paths.filter((path) => !/(^|\/)\.|\.d\.ts$/.test(path) && statSync(join(folder, path)).isFile());
  return new Map(wanted.sort().map((path) => [path, readFileSync(join(folder, path))]));
}

/** @param {Files} files */
export function compressedSize(files) {
  return [...files].reduce(
    (sum, [path, content]) => sum + (path.endsWith(".gz") ? content : gzipSync(content)).length,
    0,
  );
}
