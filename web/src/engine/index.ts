// The engine's functions and types, which are generated from crates/wasm.

export * from "../../generated/gridfall";
export { Sheet as EditorGrid } from "../../generated/gridfall";

import type { JsDiagnostic } from "../../generated/gridfall";

export type Diagnostic = JsDiagnostic;

/** Converts anything that was thrown into an error that can be shown to the user. */
export function toDiagnostic(thrown: unknown): Diagnostic {
  if (typeof thrown === "object" && thrown !== null && "severity" in thrown) {
    return thrown as Diagnostic;
  }
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  return { severity: "error", code: "exception", message };
}
