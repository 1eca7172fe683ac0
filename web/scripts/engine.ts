// Builds crates/wasm into generated/: the module, its JavaScript glue and its types.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, lockedVersion, workspace } from "./cargo";
import { rustEnvironment, TARGET, wasmBindgen } from "./toolchain";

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

const output = ["--out-dir", join(workspace, "web", "generated"), "--out-name", "gridfall"];
const options = ["--target", "web", "--remove-name-section", "--omit-default-module-path"];
execFileSync(wasmBindgen(lockedVersion("wasm-bindgen")), [wasm, ...output, ...options], {
  stdio: "inherit",
});
