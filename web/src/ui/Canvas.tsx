// The board that is painted on, by pointer or by keyboard. A large grid is shown a part at a time,
// beside an overview of the whole.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Board, cellUnder } from "../components/Board";
import type { Area, CellIndex, EditorGrid } from "../engine";
import { clamp, clampToArea, isSameCell, sizeOf } from "../state/rows";

const MAX_VISIBLE_SIDE = 40;
const ARROW_OFFSETS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** One segment of a drag. In the first, `from` and `to` are the same object. */
export interface Stroke {
  from: CellIndex;
  to: CellIndex;
  gesture?: object;
}

interface Props {
  grid: EditorGrid;
  /** The rows that `grid` holds. A new array tells this component to redraw. */
  rows: string[];
  cursor: CellIndex;
  setCursor(cell: CellIndex): void;
  flaggedCells: CellIndex[];
  breakpoints: CellIndex[];
  showsSizes: boolean;
  onStroke(stroke: Stroke): void;
  /** Returns whether the key was used. */
  onKey(key: string): boolean;
}

export function Canvas(props: Props): JSX.Element {
  const { grid, rows, cursor, setCursor, onStroke } = props;
  const size = sizeOf(rows);
  const whole = { top: 0, left: 0, ...size };
  const area = useVisibleArea(size, cursor);
  const drawing = useMemo(() => grid.picture(area), [grid, rows, area]);
  const isPartial = area.width < size.width || area.height < size.height;
  const overview = useMemo(
    () => (isPartial ? grid.overview() : undefined),
    [grid, rows, isPartial],
  );
  const drag = useRef<Stroke | undefined>(undefined);

  const onPointer = (event: PointerEvent): void => {
    const to = cellUnder(event, area);
    if (event.type === "pointerdown" && event.button === 0) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      drag.current = { from: to, to, gesture: {} };
      onStroke(drag.current);
    } else if (drag.current && event.buttons === 1 && !isSameCell(drag.current.to, to)) {
      drag.current = { ...drag.current, from: drag.current.to, to };
      onStroke(drag.current);
    }
    if (!isSameCell(cursor, to)) setCursor(to);
  };
  const endDrag = (): void => {
    drag.current = undefined;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [offset, stride] = [ARROW_OFFSETS[event.key], event.shiftKey ? 10 : 1];
    if (offset) {
      const [row, col] = [cursor.row + offset[0] * stride, cursor.col + offset[1] * stride];
      setCursor(clampToArea(whole, { row, col }));
    } else if (event.key === " " || event.key === "Enter") onStroke({ from: cursor, to: cursor });
    else if (!props.onKey(event.key)) return;
    event.preventDefault();
  };

  return (
    <div class="boards">
      <Board
        drawing={drawing}
        role="application"
        tabIndex={0}
        aria-label="The cells. Arrows move, Space paints, and a letter paints its symbol."
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onLostPointerCapture={endDrag}
        onKeyDown={onKeyDown}
      >
        {props.showsSizes &&
          grid.blocks(area).map(({ cell: { row, col }, size }) => (
            <text key={`${row} ${col}`} x={col + 0.5} y={row + 0.5}>
              {size}
            </text>
          ))}
        {props.breakpoints.map(({ row, col }) => (
          <circle key={`${row} ${col}`} class="breakpoint" cx={col + 0.5} cy={row + 0.5} r={0.28} />
        ))}
        {props.flaggedCells.map(({ row, col }) => (
          <rect key={`${row} ${col}`} class="flagged" x={col} y={row} width={1} height={1} />
        ))}
        <rect class="cursor" x={cursor.col} y={cursor.row} width={1} height={1} />
      </Board>
      {overview && (
        <Board
          drawing={overview}
          title="The whole grid: click to go there"
          data-overview
          onClick={(event) => setCursor(cellUnder(event, whole))}
        >
          <rect class="cursor" x={area.left} y={area.top} width={area.width} height={area.height} />
        </Board>
      )}
    </div>
  );
}

/** The cells in view, which stay where they are until the cursor leaves them. */
function useVisibleArea(size: Pick<Area, "width" | "height">, cursor: CellIndex): Area {
  const corner = useRef({ top: 0, left: 0 });
  const [width, height] = [
    Math.min(size.width, MAX_VISIBLE_SIDE),
    Math.min(size.height, MAX_VISIBLE_SIDE),
  ];
  const scroll = (start: number, at: number, length: number, limit: number): number =>
    clamp(at >= start && at < start + length ? start : at - (length >> 1), 0, limit - length);
  const top = scroll(corner.current.top, cursor.row, height, size.height);
  const left = scroll(corner.current.left, cursor.col, width, size.width);
  corner.current = { top, left };
  return useMemo(() => ({ top, left, width, height }), [top, left, width, height]);
}
