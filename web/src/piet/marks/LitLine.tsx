// Lighting up the codels of one source line, by dimming all the others.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Area, AreaMarks } from "../../engine";
import { blockOf } from "./Guides";
import { borderPath, type CellTest, filledPath } from "./shapes";

interface Props {
  /** For each codel, the line of the command that runs on leaving it. */
  lines: Uint32Array;
  width: number;
  line: number;
  area: Area;
  marks: AreaMarks | undefined;
}

/** A command lies between two blocks, and its label is on the second, so both are lit. */
function litCodels({ lines, width, line, marks }: Props): CellTest {
  const isLeft: CellTest = (row, col) =>
    col >= 0 && col < width && lines[row * width + col] === line;
  if (!marks) return isLeft;
  const entered = new Set<number | undefined>();
  for (const { command, points } of marks.onward) {
    const [from, to] = points;
    if (command && from && to && isLeft(from.row, from.col)) {
      entered.add(blockOf(marks, to.row, to.col));
    }
  }
  entered.delete(undefined);
  return (row, col) => isLeft(row, col) || entered.has(blockOf(marks, row, col));
}

export function LitLine(props: Props): JSX.Element | null {
  const { lines, line, area, marks } = props;
  return useMemo(() => {
    if (!lines.includes(line)) return null;
    const isLit = litCodels(props);
    return (
      <g class="lit-line">
        <path class="dimmed" d={filledPath(area, (row, col) => !isLit(row, col))} />
        <path class="border" d={borderPath(area, isLit)} />
      </g>
    );
  }, [lines, line, area, marks]);
}
