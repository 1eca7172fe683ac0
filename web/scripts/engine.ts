// Builds crates/wasm into generated/: the module, its JavaScript bindings and their types.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, buildProgram, workspace } from "./cargo";
import { rustEnvironment, TARGET } from "./toolchain";

const environment = {
  ...rustEnvironment(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const artifacts = build(
  ["--profile", "web", "-p", "gridfall-wasm", "--target", TARGET],
  environment,
);
const wasm = artifacts
  .flatMap((artifact) => artifact.filenames ?? [])
  .find((file) => file.endsWith("gridfall_wasm.wasm"));
if (!wasm) throw new Error("cargo built no WebAssembly module.");

const bindgen = buildProgram(["--locked", "--manifest-path", "web/bindgen/Cargo.toml"]);
execFileSync(bindgen, [wasm, join(workspace, "web", "generated")], { stdio: "inherit" });
