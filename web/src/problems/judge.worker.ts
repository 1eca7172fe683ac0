// The judge's module: whether a case is valid input, and whether an output is right.

import { expose } from "comlink";
import { checkCase, compareOutput, initSync, randomCase } from "../../generated/judge";

const api = {
  start: (module: WebAssembly.Module): void => void initSync({ module }),
  checkCase,
  compareOutput,
  randomCase,
};

export type JudgeApi = typeof api;

expose(api);
