// The one rule on which versions of the game differ.

import type { JSX } from "preact";
import { Checkbox } from "../components";
import type { Tsu } from "../engine";

export function HiddenGarbageRule(props: {
  game: Tsu;
  edit(changes: Partial<Tsu>): void;
}): JSX.Element {
  return (
    <Checkbox
      label="A pop in row 12 clears garbage in row 13"
      value={props.game.clearHiddenGarbage}
      set={(clearHiddenGarbage) => props.edit({ clearHiddenGarbage })}
    />
  );
}
