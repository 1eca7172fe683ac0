// Compiles the engine once, for the page and all its workers.

import init from "../../generated/gridfall";
import moduleUrl from "../../generated/gridfall_bg.wasm?url";

export let compiledEngine: WebAssembly.Module;

export async function loadEngine(): Promise<void> {
  // compileStreaming would fail on a host that does not serve the file as application/wasm.
  compiledEngine = await WebAssembly.compile(await (await fetch(moduleUrl)).arrayBuffer());
  await init({ module_or_path: compiledEngine });
}
