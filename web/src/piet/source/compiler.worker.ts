// The compiler, which is a WebAssembly module of its own.

import { expose } from "comlink";
import { compile, initSync } from "../../../generated/compiler";

const api = {
  start: (module: WebAssembly.Module): void => void initSync({ module }),
  compile,
};

export type CompilerApi = typeof api;

expose(api);
