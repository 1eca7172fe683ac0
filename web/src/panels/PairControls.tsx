// Playing a pair: its colours, its rotation and its column.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { InlineSvg } from "../components/controls";
import { Notice } from "../components/Notice";
import {
  type Brush,
  type Diagnostic,
  EditorGrid,
  pairFits,
  playPair,
  toDiagnostic,
  waitingPair,
} from "../engine";
import { sizeOf } from "../state/rows";
import type { ProjectOf } from "../tools";

/** Where the child puyo is, by the number of clockwise quarter turns. */
const CHILD_SIDES = ["above", "right", "below", "left"];
/** The palette begins with the colours, and goes on with garbage and the like. */
const COLOR_COUNT = 5;

export function PairControls(props: {
  project: ProjectOf<"tsu">;
  onPlay(steps: string): void;
}): JSX.Element {
  const { project, onPlay } = props;
  const [colors] = useState(() => colorBrushes(project));
  const [chosen, setChosen] = useState("RG");
  const [turns, setTurns] = useState(0);
  const [failure, setFailure] = useState<{ error: Diagnostic; project: object }>();
  const waiting = waitingPair(project);
  const pair = waiting ?? chosen;

  const drop = (column: number): void => {
    try {
      onPlay(playPair(project, pair, column, turns));
    } catch (thrown) {
      setFailure({ error: toDiagnostic(thrown), project });
    }
  };
  const puyoButton = (half: 0 | 1): JSX.Element => {
    const index = colors.findIndex(({ symbol }) => symbol === pair[half]);
    const next = colors[(index + 1) % colors.length]?.symbol;
    return (
      <button
        type="button"
        disabled={waiting !== undefined}
        title={waiting ? "The steps give this pair" : "Change its colour"}
        aria-label={`${half ? "Child" : "Axis"}: ${colors[index]?.name}`}
        onClick={() => setChosen(half ? `${pair[0]}${next}` : `${next}${pair[1]}`)}
      >
        <InlineSvg svg={colors[index]?.svg ?? ""} />
      </button>
    );
  };
  const columns = Array.from({ length: sizeOf(project.rows).width }, (_, column) => column);
  return (
    <>
      <fieldset class="row" aria-label="Play a pair">
        <span class="pair" data-child={CHILD_SIDES[turns]}>
          {puyoButton(0)}
          {puyoButton(1)}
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
      {failure?.project === project && <Notice diagnostic={failure.error} />}
    </>
  );
}

function colorBrushes(project: ProjectOf<"tsu">): Brush[] {
  const grid = new EditorGrid(project);
  const colors = grid.brushes().slice(0, COLOR_COUNT);
  grid.free();
  return colors;
}
