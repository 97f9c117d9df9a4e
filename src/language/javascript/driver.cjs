// The driver that calls a JavaScript function: `driver.cjs SOURCE ENTRY`.
//
// ENTRY describes the function in JSON. Each line of standard input is a JSON list of arguments,
// and for each, `CALL SETUP JSON` is appended to the file named by PREJUDGE_RESULTS, where the
// first two are nanoseconds. The source is run afresh for every input, so that no global state
// carries over. With PREJUDGE_DISCARD set, this exits as soon as the call returns.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { fileURLToPath, pathToFileURL } = require("url");
const vm = require("vm");

/**
 * @typedef {"any" | "list_node" | "tree_node" | {list: Kind}} Kind
 * @typedef {{name: string, parameters: {kind: Kind}[], in_place: boolean}} Signature
 * @typedef {object} EntryPoint
 * @property {Signature} signature
 * @property {"programmers" | "leetcode"} site
 * @property {boolean} is_method
 * @property {boolean} states_result_type
 * @property {boolean} has_module_syntax
 */

const LIST_LINKS = ["next"];
const TREE_LINKS = ["left", "right"];

class ListNode {
  /** @param {unknown} val @param {unknown} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /** @param {unknown} val @param {unknown} left @param {unknown} right */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/**
 * Reads JSON that may have Infinity, and gives a BigInt for each integer that a Number would round.
 * @param {string} line
 * @returns {unknown[]}
 */
function parseArguments(line) {
  const isPlainJson = !/\d{16}|Infinity|NaN/.test(line);
  if (isPlainJson) return JSON.parse(line);
  const stringOrNumber = /"(?:\\.|[^"\\])*"|-?\d[\d.e+-]*/g;
  return vm.runInThisContext(line.replace(stringOrNumber, markIfBig));
}

/** @param {string} token @returns {string} */
function markIfBig(token) {
  const isBig = /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return isBig ? `${token}n` : token;
}

/**
 * Turns lists into the linked lists and trees that `kind` asks for.
 * @param {any} value
 * @param {Kind} kind
 * @returns {unknown}
 */
function withNodes(value, kind) {
  if (kind === "any") return value;
  if (kind === "list_node") return linkNodes(value, ListNode, LIST_LINKS);
  if (kind === "tree_node") return linkNodes(value, TreeNode, TREE_LINKS);
  return value.map((/** @type {unknown} */ item) => withNodes(item, kind.list));
}

/**
 * Makes a node of each value. Each node in turn takes the next ones as its links.
 * @param {unknown[]} values
 * @param {new (val: unknown) => any} Node
 * @param {string[]} links
 * @returns {unknown}
 */
function linkNodes(values, Node, links) {
  const nodes = values.map((value) => (value === null ? null : new Node(value)));
  let next = 1;
  for (const parent of nodes) {
    if (parent === null) continue;
    for (const link of links) parent[link] = nodes[next++] ?? null;
  }
  return nodes[0] ?? null;
}

/**
 * Lists the values of a linked list, or of a tree level by level with gaps.
 * @param {any} first
 * @returns {unknown[]}
 */
function valuesOfNodes(first) {
  const links = "left" in first ? TREE_LINKS : LIST_LINKS;
  const nodes = [first];
  const seen = new Set();
  // The loop also visits the nodes that it appends.
  for (const node of nodes) {
    if (!node) continue;
    if (links === LIST_LINKS && seen.has(node)) throw new Error("the list that was returned has a cycle");
    seen.add(node);
    for (const link of links) nodes.push(node[link]);
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return nodes.map((node) => node?.val);
}

/** @param {any} value @returns {string} */
function toJson(value) {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  // A large whole Number is written with all its digits, and not with an exponent.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return `${BigInt(value)}`;
  if (["number", "bigint", "boolean"].includes(typeof value)) return `${value}`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {any} */ (value), toJson).join(",")}]`;
  }
  const isNode = typeof value === "object" && "val" in value && ("next" in value || "left" in value);
  if (isNode) return toJson(valuesOfNodes(value));
  if (Object.prototype.toString.call(value) !== "[object Object]") {
    throw new TypeError(`the result holds a ${value.constructor.name}, which no judge takes`);
  }
  const fields = Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${toJson(field)}`);
  return `{${fields.join(",")}}`;
}

/**
 * @param {() => Promise<Function>} load This runs the source, and gives the function.
 * @param {EntryPoint} entryPoint
 * @param {string} line
 * @param {number} results The descriptor of the results file.
 */
async function call(load, entryPoint, line, results) {
  const setupStart = process.hrtime.bigint();
  const target = await load();
  const setup = process.hrtime.bigint() - setupStart;

  const { parameters } = entryPoint.signature;
  const values = parseArguments(line).map((value, index) => withNodes(value, parameters[index]?.kind ?? "any"));

  const start = process.hrtime.bigint();
  let result = target(...values);
  // The time goes out first, so that writing a large result is never taken for a slow call.
  fs.writeSync(results, `${process.hrtime.bigint() - start} ${setup} `);
  if (process.env.PREJUDGE_DISCARD) process.exit();

  const mayBeInPlace = entryPoint.site === "leetcode" && !entryPoint.states_result_type;
  if (entryPoint.signature.in_place || (mayBeInPlace && result === undefined)) {
    result = values.find((value) => typeof value === "object");
  }
  fs.writeFileSync(results, `${toJson(result)}\n`);
}

/**
 * Returns an expression that gives the function, when it is evaluated after the source.
 * @param {EntryPoint} entryPoint
 * @returns {string}
 */
function expressionFor(entryPoint) {
  const { name } = entryPoint.signature;
  if (!entryPoint.is_method) return name;
  // The method may also be a static one.
  return `(object => (object.${name} ?? Solution.${name}).bind(object))(new Solution())`;
}

/**
 * Returns what runs a script. Its `module` and `require` are globals, so that it may declare its
 * own.
 * @param {string} source
 * @param {string} filename
 * @param {string} expression
 * @returns {() => Promise<Function>}
 */
function scriptLoader(source, filename, expression) {
  const run = vm.compileFunction(`${source}\n;return ${expression};`, [], { filename });
  return async () => {
    const exports = {};
    Object.assign(globalThis, { require: createRequire(filename), module: { exports }, exports });
    return run();
  };
}

/**
 * Returns what runs an ES module, with one more export that is the function.
 * @param {string} source
 * @param {string} filename
 * @param {string} expression
 * @returns {() => Promise<Function>}
 */
function moduleLoader(source, filename, expression) {
  const url = pathToFileURL(filename).href;
  /** @param {string} name */
  const importFromSource = (name) => import(/^[./]/.test(name) ? new URL(name, url).href : name);
  return async () => {
    const module = new vm.SourceTextModule(`${source}\n;export const prejudgeEntry = ${expression};`, {
      identifier: filename,
      initializeImportMeta: (meta) => Object.assign(meta, { url }),
      importModuleDynamically: /** @type {any} */ (importFromSource),
    });
    await module.link(async (name) => asLinkable(await importFromSource(name)));
    await module.evaluate();
    return /** @type {any} */ (module.namespace).prejudgeEntry;
  };
}

/** @param {object} exported What a module that Node has loaded exports. @returns {vm.Module} */
function asLinkable(exported) {
  return new vm.SyntheticModule(Object.keys(exported), function () {
    for (const [name, value] of Object.entries(exported)) this.setExport(name, value);
  });
}

/** @param {string} filename @param {EntryPoint} entryPoint */
async function main(filename, entryPoint) {
  const lines = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
  const results = fs.openSync(process.env.PREJUDGE_RESULTS ?? "", "w");
  const loader = entryPoint.has_module_syntax ? moduleLoader : scriptLoader;
  const load = loader(fs.readFileSync(filename, "utf8"), filename, expressionFor(entryPoint));
  Object.assign(globalThis, { ListNode, TreeNode });
  const originalGlobals = new Set(Object.keys(globalThis));
  for (const line of lines) {
    await call(load, entryPoint, line, results);
    // Assigning to an undeclared name makes a global, which the next input must not find.
    for (const name of Object.keys(globalThis)) {
      if (!originalGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
  }
}

/** @param {string} line A line of a stack trace. @returns {boolean} */
function isAboutSolution(line) {
  return !line.includes(__filename) && !/[( ]node:/.test(line);
}

/** @param {unknown} thrown */
function fail(thrown) {
  const trace = thrown instanceof Error ? `${thrown.stack}` : `Uncaught ${thrown}`;
  // An ES module's frames have its URL, and a report looks for its path.
  const withPaths = trace.replace(/file:\/\/\S+?(?=:\d+)/g, (url) => fileURLToPath(url));
  console.error(withPaths.split("\n").filter(isAboutSolution).join("\n"));
  process.exit(1);
}

// A timer that the solution left must not keep the case running.
main(process.argv[2], JSON.parse(process.argv[3])).then(() => process.exit(), fail);
