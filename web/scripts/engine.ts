// Builds the WebAssembly modules into generated/, each with its JavaScript bindings and their types.
// The arguments name the modules to build. With none, all are built.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, buildProgram, workspace } from "./cargo";
import { rustEnvironment, TARGET } from "./toolchain";

/** Each module's crate. The page starts with `engine`, and loads the others when first used. */
const MODULES: Record<string, string> = {
  engine: "gridfall-wasm",
  compiler: "gridfall-wasm-compile",
  search: "gridfall-wasm-puyo-ai",
};

const wanted = process.argv.slice(2);
const modules = Object.entries(MODULES).filter(([name]) => !wanted.length || wanted.includes(name));
if (modules.length < wanted.length) throw new Error(`The modules are ${Object.keys(MODULES)}.`);

const environment = {
  ...rustEnvironment(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const packages = modules.flatMap(([, crate]) => ["-p", crate]);
const artifacts = build(["--profile", "web", "--target", TARGET, ...packages], environment);
const files = artifacts.flatMap((artifact) => artifact.filenames ?? []);
const bindgen = buildProgram(["--locked", "--manifest-path", "web/bindgen/Cargo.toml"]);

for (const [name, crate] of modules) {
  const wasm = files.find((file) => file.endsWith(`${crate.replaceAll("-", "_")}.wasm`));
  if (!wasm) throw new Error(`cargo built no WebAssembly module for ${crate}.`);
  execFileSync(bindgen, [wasm, join(workspace, "web", "generated"), name], { stdio: "inherit" });
}
