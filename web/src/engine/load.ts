// Compiles each WebAssembly module once, for the page and all its workers.

import init from "../../generated/engine";
import { engineUrl } from ".";

export const LOAD_FAILURE = "part of the playground could not be loaded: check your connection";

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** A module that fails to load is fetched again on the next call. */
export function loadModule(url: string): Promise<WebAssembly.Module> {
  let module = modules.get(url);
  if (!module) {
    // compileStreaming would fail on a host that does not serve the file as application/wasm.
    module = fetchBytes(url).then(WebAssembly.compile);
    modules.set(url, module);
    module.catch(() => modules.delete(url));
  }
  return module;
}

/** Fetches one of the site's own files. */
export async function fetchBytes(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.status !== 200) throw new Error(LOAD_FAILURE);
  return response.arrayBuffer();
}

/** Makes the main module's functions callable on the page. */
export async function startEngine(): Promise<void> {
  await init({ module_or_path: await loadModule(engineUrl) });
}
