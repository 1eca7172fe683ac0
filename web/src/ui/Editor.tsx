// Painting cells: the palette, the tools and the board.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, type Project, Sheet } from "../engine";
import type { Edit } from "../state/history";
import { isSameCell, nearestIn, resized, sizeOf, symbolAt, withLine } from "../state/rows";
import { useSheet } from "../state/sheet";
import { Canvas, type Stroke } from "./Canvas";
import { Check, Count } from "./controls";
import { Palette } from "./Palette";

const LONGEST_SIDE = 9999;
/** With more cells, measuring blocks after every change would be felt. */
const ALWAYS_MEASURED = 1e6;
const MODES = ["Paint", "Fill", "Pick", "Breakpoint"] as const;
type Mode = (typeof MODES)[number];

interface Props {
  project: Project;
  edit: Edit;
  cursor: Cell;
  setCursor(cell: Cell): void;
  /** The cells that an error or a warning is about. */
  culprits: Cell[];
  children: ComponentChildren;
}

export function Editor({
  project,
  edit,
  setCursor,
  culprits,
  children,
  ...props
}: Props): JSX.Element {
  const { rows, tool } = project;
  const size = sizeOf(rows);
  const cursor = nearestIn({ top: 0, left: 0, ...size }, props.cursor);
  const sheet = useSheet(project);
  const [brushes] = useState(() => sheet.brushes());
  const [symbol, setSymbol] = useState(brushes[0]?.symbol ?? "");
  const [mode, setMode] = useState<Mode>("Paint");
  const [showsSizes, setShowsSizes] = useState(false);
  const blank = brushes.at(-1)?.symbol ?? "";
  const breakpoints = project.tool === "piet" ? project.breakpoints : [];

  const paint = ({ from, to, gesture }: Stroke, symbol: string): void => {
    const painted = withLine(rows, from, to, symbol);
    if (painted.some((row, index) => row !== rows[index])) edit({ rows: painted }, gesture);
  };
  const use = (stroke: Stroke): void => {
    const { from, to } = stroke;
    if (mode === "Paint") paint(stroke, symbol);
    else if (mode === "Pick") setSymbol(symbolAt(rows, to));
    else if (from !== to) return;
    else if (mode === "Fill") edit({ rows: sheet.filled(to, symbol) });
    else {
      const others = breakpoints.filter((cell) => !isSameCell(cell, to));
      edit({ breakpoints: others.length < breakpoints.length ? others : [...others, to] });
    }
  };
  /** Paints the symbol that a key stands for, and says whether there is one. */
  const type = (key: string): boolean => {
    const keys = ["Delete", "Backspace"].includes(key) ? [blank] : [key, key.toUpperCase()];
    const typed = keys.find((key) => brushes.some((brush) => brush.symbol === key));
    if (typed) paint({ from: cursor, to: cursor }, typed);
    return typed !== undefined;
  };
  const resize = (side: Partial<typeof size>): void =>
    edit({
      rows: resized(rows, { ...size, ...side }, blank, tool === "chain" || tool === "meteor"),
    });

  const longest = (across: number): number =>
    Math.min(LONGEST_SIDE, Math.floor(Sheet.mostCells() / across));
  const isMeasured = showsSizes || size.width * size.height <= ALWAYS_MEASURED;
  const under = symbolAt(rows, cursor);
  return (
    <>
      <div class="row">
        <fieldset class="segments" aria-label="What a click does">
          {MODES.filter((name) => tool === "piet" || name !== "Breakpoint").map((name) => (
            <button
              type="button"
              key={name}
              aria-pressed={name === mode}
              onClick={() => setMode(name)}
            >
              {name}
            </button>
          ))}
        </fieldset>
        {children}
      </div>
      <Palette
        brushes={brushes}
        symbol={symbol}
        choose={setSymbol}
        showsCommands={tool === "piet"}
      />
      <Canvas
        {...{ sheet, rows, cursor, setCursor, culprits, breakpoints, showsSizes, use, type }}
      />
      <p class="faint" id="under-cursor" aria-live="polite">
        Row {cursor.row + 1}, column {cursor.col + 1}:{" "}
        {brushes.find((brush) => brush.symbol === under)?.name ?? under}
        {isMeasured && `, in a block of ${sheet.blockSize(cursor)}`}
      </p>
      <div class="row">
        {tool !== "tsu" && (
          <>
            <Count
              label="Rows"
              min={1}
              max={longest(size.width)}
              value={size.height}
              set={(height) => resize({ height })}
            />
            <Count
              label="Columns"
              min={1}
              max={longest(size.height)}
              value={size.width}
              set={(width) => resize({ width })}
            />
          </>
        )}
        <Check label="Block sizes" value={showsSizes} set={setShowsSizes} />
      </div>
    </>
  );
}
