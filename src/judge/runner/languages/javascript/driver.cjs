// Answers boards with a JavaScript solution. The protocol is described in ../../executable.rs.
"use strict";

const fs = require("fs");
const util = require("util");
const vm = require("vm");
const { Worker, isMainThread } = require("worker_threads");
const { gapBehind } = require("./gaps.cjs");
const { GLOBALS, load: loadPackage } = require("./packages.cjs");

const FILE = "boardproof_solution.js";
const STACK_MIB = 128;
const { BOARDPROOF_BOARDS, BOARDPROOF_ANSWERS, BOARDPROOF_METHOD: METHOD } = process.env;
const parse = JSON.parse;

/** The solution cannot be judged. */
class Refusal extends Error {}

function print(text) {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
  return true;
}

function provideGlobals() {
  // A worker's own streams wait for the event loop, which never turns here.
  process.stdout.write = process.stderr.write = print;
  const solutionModule = { exports: {} };
  Object.assign(globalThis, {
    console: new console.Console({ stdout: { write: print }, ignoreErrors: false }),
    module: solutionModule,
    exports: solutionModule.exports,
    require: loadPackage,
    __filename: FILE,
    __dirname: ".",
  });
  for (const [name, get] of Object.entries(GLOBALS)) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true })[name];
    Object.defineProperty(globalThis, name, { configurable: true, get: () => set(get()), set });
  }
  return solutionModule;
}

/** Turns each `import` into `require`, on as many lines, so that the rest stays a sloppy script. */
function withoutImports(source) {
  const statement = /^[ \t]*import\b\s*(?:([\w$\s,*]*?)(\{[^}]*\})?\s*from\s*)?("[^"\n]*"|'[^'\n]*')/gm;
  return source.replace(statement, (whole, plain = "", braced, name) => {
    const targets = [...plain.replace(/\*\s*as\b/, "").split(","), braced?.replace(/\sas\s/g, ":")];
    const bound = targets.filter((target) => target?.trim());
    const steps = bound.map((target) => `const ${target.replace(/\/\/.*|\n/g, " ")} = require(${name});`);
    return (steps.join(" ") || `require(${name});`) + whole.replace(/[^\n]/g, "");
  });
}

function load() {
  const solutionModule = provideGlobals();
  const source = withoutImports(fs.readFileSync(`${__dirname}/${FILE}`, "utf8"));
  vm.runInThisContext(source, { filename: FILE });
  const declared = vm.runInThisContext(`typeof ${METHOD} === "function" && ${METHOD}`);
  const solve = [declared, solutionModule.exports?.[METHOD], solutionModule.exports].find(
    (candidate) => typeof candidate === "function",
  );
  if (!solve) throw new Refusal(`${FILE} has no function \`${METHOD}\``);
  return solve;
}

/** Prints the solution's part of the stack trace, and returns the reply. */
function describe(error) {
  if (error instanceof Refusal) return `refuse ${error.message}`;
  const cause = error instanceof Error ? String(error).split("\n")[0] : util.inspect(error);
  const gap = gapBehind(error);
  if (gap) return `refuse ${gap}`;
  if (/^RangeError: .*(allocation failed|maximum size exceeded)/.test(cause)) return "memory";
  const isOurs = (line) => /^\s+at /.test(line) && !line.includes(FILE);
  const lines = String(error?.stack ?? cause).split("\n");
  print(`${lines.filter((line) => !isOurs(line)).join("\n")}\n`);
  return `crash ${cause}`;
}

function answer(solve, line) {
  try {
    const got = solve(parse(line));
    const isInteger = Number.isInteger(got) || typeof got === "bigint";
    return isInteger ? `integer ${got}` : `other ${util.inspect(got)}`;
  } catch (error) {
    return describe(error);
  }
}

function serve() {
  const boards = fs.openSync(BOARDPROOF_BOARDS, "r");
  const answers = fs.openSync(BOARDPROOF_ANSWERS, "w");
  const send = (reply) => fs.writeSync(answers, `${reply.slice(0, 500).replace(/\n/g, " ")}\n`);
  let solve;
  try {
    solve = load();
  } catch (error) {
    send(describe(error));
    return;
  }
  send("ready");
  const buffer = Buffer.alloc(1 << 16);
  for (let line = "", count; (count = fs.readSync(boards, buffer)) > 0; ) {
    line += buffer.toString("latin1", 0, count);
    if (line.endsWith("\n")) {
      send(answer(solve, line));
      line = "";
    }
  }
}

if (isMainThread) {
  // Only a worker can be given a stack larger than the shell's limit.
  const resourceLimits = { stackSizeMb: STACK_MIB, maxOldGenerationSizeMb: Number(process.argv[2]) };
  const worker = new Worker(__filename, { resourceLimits, stdout: true, stderr: true });
  worker.on("error", (error) => print(`${error}\n`));
  worker.on("exit", (code) => process.exit(code));
} else {
  serve();
}
