// Compiles the engine once, for the page and all its workers.

import init from "../../generated/gridfall";
import address from "../../generated/gridfall_bg.wasm?url";

export let compiled: WebAssembly.Module;

export async function loadEngine(): Promise<void> {
  // Not compileStreaming, which fails on hosts that do not know the file's type.
  compiled = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  await init({ module_or_path: compiled });
}
