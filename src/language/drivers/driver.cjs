// Calls a JavaScript solution: `driver.cjs SOURCE ENTRY`.
//
// Each line of standard input is a JSON list of arguments. For each, `NANOSECONDS JSON` is appended
// to the results file. The source is run afresh for every input, so that no global state carries over.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const vm = require("vm");

/**
 * @typedef {string | {list: Kind}} Kind
 * @typedef {{name: string, parameters: {kind: Kind}[], in_place: boolean}} Signature
 * @typedef {{signature: Signature, is_method: boolean, declares_result: boolean}} Entry
 */

class ListNode {
  /** @param {unknown} val @param {unknown} next */
  constructor(val = 0, next = null) {
    Object.assign(this, { val, next });
  }
}

class TreeNode {
  /** @param {unknown} val @param {unknown} left @param {unknown} right */
  constructor(val = 0, left = null, right = null) {
    Object.assign(this, { val, left, right });
  }
}

/** JSON with Infinity, and a BigInt for each integer that a Number would round. @param {string} line */
function parse(line) {
  if (!/\d{16}|Infinity|NaN/.test(line)) return JSON.parse(line);
  const exact = line.replace(/"(?:\\.|[^"\\])*"|-?\d[\d.e+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `${token}n` : token,
  );
  return vm.runInThisContext(exact);
}

/** Makes the nodes that `kind` asks for. @param {any} value @param {Kind} kind @returns {unknown} */
function built(value, kind = "any") {
  if (typeof kind === "object") return value.map((/** @type {unknown} */ item) => built(item, kind.list));
  if (kind === "any") return value;
  const [Node, links] = kind === "list_node" ? [ListNode, ["next"]] : [TreeNode, ["left", "right"]];
  const nodes = value.map((/** @type {unknown} */ val) => (val === null ? null : new Node(val)));
  let next = 1;
  for (const parent of nodes.filter(Boolean)) {
    for (const link of links) parent[link] = nodes[next++] ?? null;
  }
  return nodes[0] ?? null;
}

/** A list or tree as LeetCode spells it. @param {any} first @returns {unknown[]} */
function flattened(first) {
  const links = "left" in first ? ["left", "right"] : ["next"];
  const [nodes, seen] = [[first], new Set()];
  for (const node of nodes) {
    if (!node) continue;
    if (links.length === 1 && seen.has(node)) throw new Error("the list that was returned has a cycle");
    seen.add(node);
    nodes.push(...links.map((link) => node[link]));
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return nodes.map((node) => node?.val);
}

/** @param {any} value @returns {string} */
function json(value) {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) return `${BigInt(value)}`;
  if (["number", "bigint", "boolean"].includes(typeof value)) return `${value}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(/** @type {any} */ (value), json)}]`;
  if (typeof value === "object" && "val" in value && ("next" in value || "left" in value)) return json(flattened(value));
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new TypeError(`the result holds a ${value.constructor.name}, which no judge takes`);
  }
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${json(item)}`)}}`;
}

/** @param {Function} target @param {Entry} entry @param {string} line @param {number} results */
function call(target, { signature, declares_result: declaresResult }, line, results) {
  const kinds = signature.parameters.map((parameter) => parameter.kind);
  /** @type {unknown[]} */
  const values = parse(line).map((/** @type {unknown} */ value, /** @type {number} */ i) => built(value, kinds[i]));
  const start = process.hrtime.bigint();
  let result = target(...values);
  fs.writeSync(results, `${process.hrtime.bigint() - start} `);
  const mayBeVoid = !declaresResult && signature.name !== "solution";
  if (signature.in_place || (mayBeVoid && result === undefined)) result = values.find((value) => typeof value === "object");
  fs.writeFileSync(results, `${json(result)}\n`);
}

/** @param {string} filename @param {Entry} entry */
function main(filename, entry) {
  const lines = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
  const results = fs.openSync(process.env.PREJUDGE_RESULTS ?? "", "w");
  const { name } = entry.signature;
  const target = entry.is_method ? `(it => (it.${name} ?? Solution.${name}).bind(it))(new Solution())` : name;
  const source = `${fs.readFileSync(filename, "utf8")}\n;return ${target};`;
  const load = vm.compileFunction(source, ["require", "module", "exports"], { filename });
  Object.assign(globalThis, { ListNode, TreeNode });
  const globals = new Set(Object.keys(globalThis));
  for (const line of lines) {
    const exports = {};
    call(load(createRequire(filename), { exports }, exports), entry, line, results);
    for (const leaked of Object.keys(globalThis)) if (!globals.has(leaked)) Reflect.deleteProperty(globalThis, leaked);
  }
}

try {
  main(process.argv[2], JSON.parse(process.argv[3]));
} catch (thrown) {
  const trace = thrown instanceof Error ? `${thrown.stack}` : `Uncaught ${thrown}`;
  const isOurs = (/** @type {string} */ frame) => frame.includes(__filename) || /[( ]node:/.test(frame);
  console.error(trace.split("\n").filter((frame) => !isOurs(frame)).join("\n"));
  process.exitCode = 1;
}
// A timer that the solution left must not keep the case running.
process.exit();
