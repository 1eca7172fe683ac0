// Lets a Node solution read its input on any system as it did on Baekjoon's Linux: from
// `/dev/stdin` or `dev/stdin`, often after a check of `process.platform`.
const fs = require("node:fs");

const readFileSync = fs.readFileSync;
fs.readFileSync = (path, ...rest) =>
  readFileSync(/^\.?\/?dev\/stdin$/.test(path) ? 0 : path, ...rest);
Object.defineProperty(process, "platform", { value: "linux" });
