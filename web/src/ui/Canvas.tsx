// The board that is painted on, by pointer or by keyboard. A large one is seen through a window.

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Area, Cell, Sheet } from "../engine";
import { clamp, isSameCell, nearestIn, sizeOf } from "../state/rows";
import { Board, cellUnder } from "./Board";

/** The most cells along a side of the window. */
const WINDOW = 40;
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A piece of a drag. At its start, `from` is `to` itself. */
export interface Stroke {
  from: Cell;
  to: Cell;
  gesture?: object;
}

interface Props {
  sheet: Sheet;
  /** What the sheet holds. */
  rows: string[];
  cursor: Cell;
  setCursor(cell: Cell): void;
  culprits: Cell[];
  breakpoints: Cell[];
  showsSizes: boolean;
  use(stroke: Stroke): void;
  type(key: string): boolean;
}

export function Canvas(props: Props): JSX.Element {
  const { sheet, rows, cursor, setCursor, use } = props;
  const size = sizeOf(rows);
  const whole = { top: 0, left: 0, ...size };
  const area = useWindow(size, cursor);
  const picture = useMemo(() => sheet.picture(area), [sheet, rows, area]);
  const isPartial = area.width < size.width || area.height < size.height;
  const overview = useMemo(
    () => (isPartial ? sheet.overview() : undefined),
    [sheet, rows, isPartial],
  );
  const drag = useRef<Stroke | undefined>(undefined);

  const point = (event: PointerEvent): void => {
    const to = cellUnder(event, area);
    if (event.type === "pointerdown" && event.button === 0) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      drag.current = { from: to, to, gesture: {} };
      use(drag.current);
    } else if (drag.current && event.buttons === 1 && !isSameCell(drag.current.to, to)) {
      drag.current = { ...drag.current, from: drag.current.to, to };
      use(drag.current);
    }
    if (!isSameCell(cursor, to)) setCursor(to);
  };
  const release = (): void => {
    drag.current = undefined;
  };
  const press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [move, stride] = [MOVES[event.key], event.shiftKey ? 10 : 1];
    if (move) {
      const [row, col] = [cursor.row + move[0] * stride, cursor.col + move[1] * stride];
      setCursor(nearestIn(whole, { row, col }));
    } else if (event.key === " " || event.key === "Enter") use({ from: cursor, to: cursor });
    else if (!props.type(event.key)) return;
    event.preventDefault();
  };

  return (
    <div class="boards">
      <Board
        picture={picture}
        role="application"
        tabIndex={0}
        aria-label="The cells. Arrows move, Space paints, and a letter paints its symbol."
        onPointerDown={point}
        onPointerMove={point}
        onLostPointerCapture={release}
        onKeyDown={press}
      >
        {props.showsSizes &&
          sheet.blocks(area).map(({ cell: { row, col }, size }) => (
            <text key={`${row} ${col}`} x={col + 0.5} y={row + 0.5}>
              {size}
            </text>
          ))}
        {props.breakpoints.map(({ row, col }) => (
          <circle key={`${row} ${col}`} class="breakpoint" cx={col + 0.5} cy={row + 0.5} r={0.28} />
        ))}
        {props.culprits.map(({ row, col }) => (
          <rect key={`${row} ${col}`} class="culprit" x={col} y={row} width={1} height={1} />
        ))}
        <rect class="cursor" x={cursor.col} y={cursor.row} width={1} height={1} />
      </Board>
      {overview && (
        <Board
          picture={overview}
          title="The whole: click to look there"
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
function useWindow(size: Pick<Area, "width" | "height">, cursor: Cell): Area {
  const corner = useRef({ top: 0, left: 0 });
  const [width, height] = [Math.min(size.width, WINDOW), Math.min(size.height, WINDOW)];
  const follow = (start: number, at: number, length: number, limit: number): number =>
    clamp(at >= start && at < start + length ? start : at - (length >> 1), 0, limit - length);
  const top = follow(corner.current.top, cursor.row, height, size.height);
  const left = follow(corner.current.left, cursor.col, width, size.width);
  corner.current = { top, left };
  return useMemo(() => ({ top, left, width, height }), [top, left, width, height]);
}
