// Node loads this before a JavaScript program, which then runs once, as it would alone. The
// protocol is described in ../../executable.rs.
"use strict";

const fs = require("fs");

// Programs choose between standard input and a file of their own by the platform. Others open
// `dev/stdin`, which Baekjoon finds too.
Object.defineProperty(process, "platform", { value: "linux" });
fs.mkdirSync("dev", { recursive: true });
if (!fs.existsSync("dev/stdin")) fs.symlinkSync("/dev/stdin", "dev/stdin");

if (require("worker_threads").isMainThread) {
  const replies = fs.openSync(process.env.BOARDPROOF_ANSWERS, "w");
  process.on("uncaughtExceptionMonitor", (error) => {
    const gap = require("./gaps.cjs").gapBehind(error);
    if (gap) fs.writeSync(replies, `refuse ${gap}\n`);
  });
  fs.writeSync(replies, "ready\n");
  fs.readSync(fs.openSync(process.env.BOARDPROOF_BOARDS, "r"), Buffer.alloc(1));
}
