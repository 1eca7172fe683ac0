// A drawn board, with an overlay whose coordinates are columns and rows.

import type { ComponentProps, JSX } from "preact";
import type { Area, BoardDrawing, CellIndex } from "../engine";
import { clampToArea } from "../state/rows";
import { InlineSvg } from "./controls";

export function Board(props: { drawing: BoardDrawing } & ComponentProps<"div">): JSX.Element {
  const { drawing, children, ...rest } = props;
  const { left, top, width, height } = drawing.area;
  return (
    <div class="board" style={{ "--columns": width, "--rows": height }} {...rest}>
      <InlineSvg svg={drawing.svg} />
      <svg class="marks" aria-hidden="true" viewBox={`${left} ${top} ${width} ${height}`}>
        {children}
      </svg>
    </div>
  );
}

/** The cell of a board that a pointer is on, or nearest to. */
export function cellUnder(event: MouseEvent, area: Area): CellIndex {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const row = area.top + Math.floor(((event.clientY - box.top) / box.height) * area.height);
  const col = area.left + Math.floor(((event.clientX - box.left) / box.width) * area.width);
  return clampToArea(area, { row, col });
}
