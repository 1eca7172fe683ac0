// The rules that a chain is counted by.

import type { JSX } from "preact";
import { Checkbox, NumberInput } from "../components/controls";
import type { Chain } from "../engine";
import type { Edit } from "../state/history";

export function ChainPanel({ project, edit }: { project: Chain; edit: Edit<Chain> }): JSX.Element {
  return (
    <div class="row">
      <NumberInput
        label="Groups pop from"
        min={1}
        max={999}
        value={project.minGroup}
        set={(minGroup) => edit({ minGroup })}
      />
      <Checkbox
        label="Let floating cells fall first"
        value={project.settle}
        set={(settle) => edit({ settle })}
      />
    </div>
  );
}
