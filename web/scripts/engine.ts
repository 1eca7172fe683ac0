// Builds the WebAssembly modules into generated/, each with its JavaScript bindings and their types.
// The arguments name the modules to build. With none, all are built.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, buildProgram, workspace } from "./cargo";
import { rustEnvironment, TARGET } from "./toolchain";

/** Each module's crate. The page starts with `engine`, and loads the others when first used. */
const MAIN_MODULE = { engine: "gridfall-wasm" };
const LAZY_MODULES = { compiler: "gridfall-wasm-compile", search: "gridfall-wasm-puyo-ai" };
/** These are optimised for size in the main module alone. The Puyo searches need their speed. */
const SMALL_IN_MAIN = ["gridfall-grid", "gridfall-meteor", "gridfall-puyo"];

const allNames = Object.keys({ ...MAIN_MODULE, ...LAZY_MODULES });
const names = process.argv.length > 2 ? process.argv.slice(2) : allNames;
if (!names.every((name) => allNames.includes(name))) throw new Error(`Choose from ${allNames}.`);

const environment = {
  ...rustEnvironment(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const bindgen = buildProgram(["--locked", "--manifest-path", "web/bindgen/Cargo.toml"]);

function buildModules(modules: Record<string, string>, cargoArgs: string[]): void {
  const wanted = Object.entries(modules).filter(([name]) => names.includes(name));
  if (wanted.length === 0) return;
  const packages = wanted.flatMap(([, crate]) => ["-p", crate]);
  const args = ["--profile", "web", "--target", TARGET, ...packages, ...cargoArgs];
  const files = build(args, environment).flatMap((artifact) => artifact.filenames ?? []);
  for (const [name, crate] of wanted) {
    const wasm = files.find((file) => file.endsWith(`${crate.replaceAll("-", "_")}.wasm`));
    if (!wasm) throw new Error(`cargo built no WebAssembly module for ${crate}.`);
    execFileSync(bindgen, [wasm, join(workspace, "web", "generated"), name], { stdio: "inherit" });
  }
}

buildModules(
  MAIN_MODULE,
  SMALL_IN_MAIN.map((crate) => `--config=profile.web.package.${crate}.opt-level="s"`),
);
buildModules(LAZY_MODULES, []);
