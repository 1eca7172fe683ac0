// Finds the tools that build WebAssembly, and installs those that are missing.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

const { GRIDFALL_CACHE, XDG_CACHE_HOME, PATH } = process.env;
const cache = GRIDFALL_CACHE ?? join(XDG_CACHE_HOME ?? join(homedir(), ".cache"), "gridfall");

/** An environment whose `cargo` can build for the target. */
export function rustEnvironment(): NodeJS.ProcessEnv {
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  const conda = { ...process.env, PATH: join(prefix, "bin") + delimiter + PATH };

  if (hasTarget(process.env)) return process.env;
  if (hasTarget(conda)) return conda;
  if (install("rustup", "target", "add", TARGET) && hasTarget(process.env)) return process.env;

  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  install("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", ...packages);
  if (hasTarget(conda)) return conda;
  throw new Error(`Rust has no ${TARGET} target, and neither rustup nor micromamba could add it.`);
}

/** The `wasm-bindgen` program, which must be of exactly the library's version. */
export function wasmBindgen(version: string): string {
  const root = join(cache, `wasm-bindgen-${version}`);
  const cached = join(root, "bin", "wasm-bindgen");
  const matches = (program: string) => ask(program, ["--version"])?.split(" ")[1] === version;

  const found = ["wasm-bindgen", cached].find(matches);
  if (found) return found;

  // Unoptimised, it builds several times sooner and is still quick enough.
  const options = ["--debug", "--force", "--bin", "wasm-bindgen", "--root", root];
  if (install("cargo", "install", `wasm-bindgen-cli@${version}`, ...options)) return cached;
  throw new Error(`cargo could not install wasm-bindgen-cli ${version}.`);
}

function hasTarget(env: NodeJS.ProcessEnv): boolean {
  const libraries = ask("rustc", ["--print", "target-libdir", "--target", TARGET], env);
  return libraries !== undefined && existsSync(libraries);
}

/** What a program prints, unless it is missing or fails. */
function ask(program: string, args: string[], env = process.env): string | undefined {
  try {
    return execFileSync(program, args, { env, encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    return undefined;
  }
}

function install(program: string, ...args: string[]): boolean {
  console.error(`Setting up the toolchain: ${program} ${args.join(" ")}`);
  return spawnSync(program, args, { stdio: "inherit" }).status === 0;
}
