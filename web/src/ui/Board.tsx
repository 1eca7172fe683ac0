// A drawn board, with marks over it that are placed in cells.

import type { ComponentProps, JSX } from "preact";
import type { Area, Cell, Picture } from "../engine";
import { nearestIn } from "../state/rows";
import { Drawn } from "./controls";

export function Board(props: { picture: Picture } & ComponentProps<"div">): JSX.Element {
  const { picture, children, ...rest } = props;
  const { left, top, width, height } = picture.area;
  return (
    <div class="board" style={{ "--columns": width, "--rows": height }} {...rest}>
      <Drawn svg={picture.svg} />
      <svg class="marks" aria-hidden="true" viewBox={`${left} ${top} ${width} ${height}`}>
        {children}
      </svg>
    </div>
  );
}

/** The cell of a board that a pointer is on, or nearest to. */
export function cellUnder(event: MouseEvent, area: Area): Cell {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const row = area.top + Math.floor(((event.clientY - box.top) / box.height) * area.height);
  const col = area.left + Math.floor(((event.clientX - box.left) / box.width) * area.width);
  return nearestIn(area, { row, col });
}
