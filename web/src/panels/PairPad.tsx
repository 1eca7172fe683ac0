// Playing a pair: its colours, its turn and its column.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Brush, type Fault, faultOf, pairFits, playPair, Sheet, waitingPair } from "../engine";
import { sizeOf } from "../state/rows";
import type { ProjectOf } from "../tools";
import { Drawn } from "../ui/controls";
import { Notice } from "../ui/Notice";

const CHILD_SIDES = ["above", "right", "below", "left"];

export function PairPad(props: {
  project: ProjectOf<"tsu">;
  played(steps: string): void;
}): JSX.Element {
  const { project, played } = props;
  const [colours] = useState(() => coloursOf(project));
  const [chosen, setChosen] = useState("RG");
  const [turns, setTurns] = useState(0);
  const [refusal, setRefusal] = useState<{ fault: Fault; of: object }>();
  const waiting = waitingPair(project);
  const pair = waiting ?? chosen;

  const drop = (column: number): void => {
    try {
      played(playPair(project, pair, column, turns));
    } catch (thrown) {
      setRefusal({ fault: faultOf(thrown), of: project });
    }
  };
  const puyo = (half: 0 | 1): JSX.Element => {
    const index = colours.findIndex(({ symbol }) => symbol === pair[half]);
    const next = colours[(index + 1) % colours.length]?.symbol;
    return (
      <button
        type="button"
        disabled={waiting !== undefined}
        title={waiting ? "The steps give this pair" : "Change its colour"}
        aria-label={`${half ? "Child" : "Axis"}: ${colours[index]?.name}`}
        onClick={() => setChosen(half ? `${pair[0]}${next}` : `${next}${pair[1]}`)}
      >
        <Drawn svg={colours[index]?.svg ?? ""} />
      </button>
    );
  };
  const columns = Array.from({ length: sizeOf(project.rows).width }, (_, column) => column);
  return (
    <>
      <fieldset class="row" aria-label="Play a pair">
        <span class="pair" data-child={CHILD_SIDES[turns]}>
          {puyo(0)}
          {puyo(1)}
        </span>
        <button
          type="button"
          aria-label={`Turn: the child is ${CHILD_SIDES[turns]}`}
          onClick={() => setTurns((turns + 1) % 4)}
        >
          Turn
        </button>
        Drop in
        <span class="segments">
          {columns.map((column) => (
            <button
              type="button"
              key={column}
              aria-label={`Drop in column ${column + 1}`}
              disabled={!pairFits(column, turns)}
              onClick={() => drop(column)}
            >
              {column + 1}
            </button>
          ))}
        </span>
      </fieldset>
      {refusal?.of === project && <Notice fault={refusal.fault} />}
    </>
  );
}

function coloursOf(project: ProjectOf<"tsu">): Brush[] {
  const sheet = new Sheet(project);
  const colours = sheet.brushes().slice(0, 5);
  sheet.free();
  return colours;
}
