// Runs cargo in the workspace.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const workspace = fileURLToPath(new URL("../..", import.meta.url));

interface Artifact {
  filenames?: string[];
  executable?: string | null;
}

/** Runs `cargo build`, and says what it made, wherever the user keeps their builds. */
export function build(args: string[], env = process.env): Artifact[] {
  const messages = cargo(["build", "--message-format=json-render-diagnostics", ...args], env);
  return messages.split("\n").map((line) => JSON.parse(line));
}

/** The version of a dependency in Cargo.lock. */
export function lockedVersion(name: string): string {
  return cargo(["pkgid", name]).replace(/.*@/, "");
}

function cargo(args: string[], env = process.env): string {
  return execFileSync("cargo", args, {
    cwd: workspace,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  }).trim();
}
