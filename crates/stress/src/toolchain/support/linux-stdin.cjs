// Lets a Node solution read its input on any system as it did on Baekjoon's Linux: from
// `/dev/stdin` or `dev/stdin`, often after a check of `process.platform`.
const fs = require("node:fs");

const readFileSync = fs.readFileSync;
let input;
fs.readFileSync = (path, options) => {
  if (!/^\.?\/?dev\/stdin$/.test(path)) return readFileSync(path, options);
  input ??= readFileSync(0);
  const encoding = typeof options === "string" ? options : options?.encoding;
  return encoding ? input.toString(encoding) : input;
};
Object.defineProperty(process, "platform", { value: "linux" });
