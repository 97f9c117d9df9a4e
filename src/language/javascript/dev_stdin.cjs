// Emulates /dev/stdin, which most solutions read and Windows lacks. Preloaded on Windows only.
"use strict";

const fs = require("fs");

const STANDARD_INPUT = 0;
const { createReadStream, readFileSync } = fs;

Object.assign(fs, {
  /** @type {(path: any, options: any) => any} */
  readFileSync: (path, options) => readFileSync(path === "/dev/stdin" ? STANDARD_INPUT : path, options),
  /** @type {(path: any, options: any) => any} */
  createReadStream: (path, options) => (path === "/dev/stdin" ? process.stdin : createReadStream(path, options)),
});
require("module").syncBuiltinESMExports();
