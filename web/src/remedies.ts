// The remedies that a Piet warning suggests, as changes to the project's settings.

import type { Diagnostic, Program } from "./engine";

type Remedy = NonNullable<Diagnostic["remedies"]>[number];

export interface SettingsChange {
  /** The text of the button that applies it. */
  label: string;
  changes: Partial<Program>;
}

/** The remedies of `diagnostic` that the playground has a setting for. */
export function settingsChanges(diagnostic: Diagnostic): SettingsChange[] {
  return diagnostic.remedies?.flatMap((remedy) => toSettingsChange(remedy) ?? []) ?? [];
}

function toSettingsChange({ action, value }: Remedy): SettingsChange | undefined {
  switch (action) {
    case "codel-size":
      return { label: `Use codel size ${value}`, changes: { exactCodelSize: String(value) } };
    case "nearest-colors":
      return { label: "Use the nearest Piet colours", changes: { nearest: true } };
    case "transparent-as-white":
      return { label: "Count transparent pixels as white", changes: { transparentAsWhite: true } };
    case "white-block":
      return { label: "Treat white as a block", changes: { white: "block" } };
    case "dp-bug":
      return { label: "Imitate the Perl interpreter's DP bug", changes: { dpBug: true } };
    case "eof":
      return value === "halt"
        ? { label: "End the program at the end of input", changes: { eof: "halt" } }
        : { label: "Push −1 at the end of input", changes: { eof: "minus-one" } };
    default:
      return undefined;
  }
}
