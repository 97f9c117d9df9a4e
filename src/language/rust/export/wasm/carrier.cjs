/**
 * Calls the Rust function. It gets a fresh instance each time, as it would get a fresh process.
 * @param {string} packed The module, deflated and in base64.
 * @param {unknown[]} values
 * @returns {any}
 */
function call(packed, values) {
  const compiled = new WebAssembly.Module(require("zlib").inflateRawSync(Buffer.from(packed, "base64")));
  const request = Buffer.from(toRust(values));
  try {
    return fromRust(runRust(compiled, request));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return fromRust(runRustOnLargeStack(compiled, request));
  }
}

/** @param {WebAssembly.Module} compiled @param {Uint8Array} request @returns {string} */
function runRust(compiled, request) {
  let reply = "";
  /** @param {number} start @param {number} length @returns {Buffer} */
  const bytes = (start, length) => Buffer.from(rust.memory.buffer, start >>> 0, length >>> 0);
  /** @type {Record<string, (start: number, length: number) => unknown>} */
  const host = {
    request_length: () => request.length,
    read_request: (start) => bytes(start, request.length).set(request),
    reply: (start, length) => (reply = bytes(start, length).toString()),
    fail: (start, length) => {
      throw new Error(bytes(start, length).toString().replace("\n", " "));
    },
  };
  /** @type {any} */
  const rust = new WebAssembly.Instance(compiled, { host }).exports;
  rust.main(0, 0);
  return reply;
}

/**
 * Runs the module in a worker, whose stack can be as large as a judge gives Rust. Node's own stack
 * overflows near 10,000 calls.
 * @param {WebAssembly.Module} compiled @param {Uint8Array} request @returns {string}
 */
function runRustOnLargeStack(compiled, request) {
  const { MessageChannel, Worker, receiveMessageOnPort } = require("worker_threads");
  const { port1, port2: port } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const code = `
    const { compiled, request, port, done } = require("worker_threads").workerData;
    try {
      port.postMessage((${runRust})(compiled, request));
    } catch (error) {
      port.postMessage({ error: error.message });
    } finally {
      Atomics.store(done, 0, 1);
      Atomics.notify(done, 0);
    }`;
  const workerData = { compiled, request, port, done };
  new Worker(code, { eval: true, workerData, transferList: [port], resourceLimits: { stackSizeMb: 256 } }).unref();
  Atomics.wait(done, 0, 0);
  const reply = receiveMessageOnPort(port1)?.message;
  port1.close();
  if (typeof reply !== "string") throw new Error(reply.error);
  return reply;
}

/** Writes JSON in which every integer has all its digits. @param {any} value @returns {string} */
function toRust(value) {
  if (Array.isArray(value)) return `[${value.map(toRust).join(",")}]`;
  if (Number.isInteger(value)) return `${BigInt(value)}`;
  if (typeof value === "string") return JSON.stringify(value);
  if (value === null || typeof value !== "object") return `${value ?? null}`;
  return `{${Object.entries(value).map((field) => field.map(toRust).join(":"))}}`;
}

/**
 * Parses such JSON. An integer that a Number would round becomes a BigInt.
 * @param {string} text
 * @returns {any}
 */
function fromRust(text) {
  /** @type {any[][]} */
  const open = [[]];
  for (const [token] of text.matchAll(/"[^"]*"|[[\]{}]|[^[\]{},:"]+/g)) {
    if (token === "[" || token === "{") {
      open.push([]);
      continue;
    }
    let value;
    if (token === "]") value = open.pop();
    else if (token === "}") value = toObject(open.pop() ?? []);
    else if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) value = BigInt(token);
    else value = /^["tfn]/.test(token) ? JSON.parse(token) : Number(token);
    open[open.length - 1].push(value);
  }
  return open[0][0];
}

/** @param {any[]} keysAndValues @returns {object} */
function toObject(keysAndValues) {
  const keys = keysAndValues.filter((_, index) => index % 2 === 0);
  return Object.fromEntries(keys.map((key, index) => [key, keysAndValues[2 * index + 1]]));
}

module.exports = { call };
