// The second half of `scripts/build-site`. Its arguments are the compressed WebAssembly module and the folder.

import { readFileSync } from "node:fs";
import { compressedSize, siteFiles } from "./files.mjs";
import { writeInto } from "./folder.mjs";

const [module, folder] = process.argv.slice(2);
const files = siteFiles(readFileSync(module));
try {
  writeInto(folder, files);
  console.log(
    `The site is in ${folder}: ${files.size} files, ${(compressedSize(files) / 1e6).toFixed(2)} MB compressed.`,
  );
} catch (error) {
  console.error(`build-site: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
