// The engine's functions and types, which are generated from crates/wasm.

export * from "../../generated/gridfall";

import type { Fault } from "../../generated/gridfall";

/** Whatever was thrown, as something to tell the user. */
export function faultOf(thrown: unknown): Fault {
  const hasMessage = typeof thrown === "object" && thrown !== null && "message" in thrown;
  return hasMessage ? (thrown as Fault) : { message: String(thrown) };
}
