// The symbols to paint with. Each Piet colour shows the command that a move into it from the chosen
// colour would run.

import type { JSX } from "preact";
import { InlineSvg } from "../components/controls";
import { type Brush, commandBetween } from "../engine";

interface Props {
  brushes: Brush[];
  symbol: string;
  choose(symbol: string): void;
  showsCommands: boolean;
}

export function Palette({ brushes, symbol, choose, showsCommands }: Props): JSX.Element {
  return (
    <fieldset class={showsCommands ? "palette commands" : "palette"} aria-label="Palette">
      {brushes.map((brush) => {
        const command = showsCommands ? commandBetween(symbol, brush.symbol) : undefined;
        return (
          <button
            type="button"
            key={brush.symbol}
            title={brush.name}
            aria-label={command ? `${brush.name}: ${command}` : brush.name}
            aria-pressed={brush.symbol === symbol}
            onClick={() => choose(brush.symbol)}
          >
            <InlineSvg svg={brush.svg} />
            {command && <span class="command">{command}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}
