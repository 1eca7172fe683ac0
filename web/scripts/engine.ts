// Builds the WebAssembly modules into generated/, each with its JavaScript bindings and their types.
// The arguments name the modules to build. With none, all are built.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, buildProgram, workspace } from "./cargo";
import { rustEnvironment, TARGET } from "./toolchain";

interface Module {
  crate: string;
  /** Packages that are optimised for size in this module, besides those of the `web` profile. */
  small?: string[];
}

/** The page starts with `engine`, and loads the others when they are first used. */
const MODULES: Record<string, Module> = {
  // It plays one Puyo game at a time. The searches, which need the speed, are in `search`.
  engine: { crate: "gridfall-wasm", small: ["gridfall-meteor", "gridfall-puyo"] },
  compiler: { crate: "gridfall-wasm-compile" },
  search: { crate: "gridfall-wasm-puyo-ai" },
};

const environment = {
  ...rustEnvironment(),
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const bindgen = buildProgram(["--locked", "--manifest-path", "web/bindgen/Cargo.toml"]);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MODULES);

for (const name of names) {
  const module = MODULES[name];
  if (!module) throw new Error(`The modules are ${Object.keys(MODULES).join(", ")}.`);
  const { crate, small = [] } = module;
  const overrides = small.map((it) => `--config=profile.web.package.${it}.opt-level="s"`);
  const args = ["--profile", "web", "--target", TARGET, "-p", crate, ...overrides];
  const wasm = build(args, environment)
    .flatMap((artifact) => artifact.filenames ?? [])
    .find((file) => file.endsWith(`${crate.replaceAll("-", "_")}.wasm`));
  if (!wasm) throw new Error(`cargo built no WebAssembly module for ${crate}.`);
  execFileSync(bindgen, [wasm, join(workspace, "web", "generated"), name], { stdio: "inherit" });
}
