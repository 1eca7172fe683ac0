// Painting cells: the palette, the editing modes and the board.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Checkbox, NumberInput } from "../components/controls";
import { type CellIndex, EditorGrid, type Project } from "../engine";
import { useEditorGrid } from "../state/editorGrid";
import type { Edit } from "../state/history";
import { clampToArea, isSameCell, resized, sizeOf, symbolAt, withLine } from "../state/rows";
import { Canvas, type Stroke } from "./Canvas";
import { Palette } from "./Palette";

const MAX_SIDE = 9999;
/** With more cells, measuring the blocks after every change would make painting slow. */
const MAX_CELLS_FOR_LIVE_BLOCK_SIZE = 1e6;
const MODES = ["Paint", "Fill", "Pick", "Breakpoint"] as const;
type Mode = (typeof MODES)[number];

interface Props {
  project: Project;
  edit: Edit;
  cursor: CellIndex;
  setCursor(cell: CellIndex): void;
  /** The cells that an error or a warning is about. */
  flaggedCells: CellIndex[];
  children: ComponentChildren;
}

export function Editor({
  project,
  edit,
  setCursor,
  flaggedCells,
  children,
  ...props
}: Props): JSX.Element {
  const { rows, tool } = project;
  const size = sizeOf(rows);
  const cursor = clampToArea({ top: 0, left: 0, ...size }, props.cursor);
  const grid = useEditorGrid(project);
  const [brushes] = useState(() => grid.brushes());
  const [symbol, setSymbol] = useState(brushes[0]?.symbol ?? "");
  const [mode, setMode] = useState<Mode>("Paint");
  const [showsSizes, setShowsSizes] = useState(false);
  const blank = brushes.at(-1)?.symbol ?? "";
  const breakpoints = project.tool === "piet" ? project.breakpoints : [];

  const paint = ({ from, to, gesture }: Stroke, symbol: string): void => {
    const painted = withLine(rows, from, to, symbol);
    if (painted.some((row, index) => row !== rows[index])) edit({ rows: painted }, gesture);
  };
  const onStroke = (stroke: Stroke): void => {
    const { from, to } = stroke;
    if (mode === "Paint") paint(stroke, symbol);
    else if (mode === "Pick") setSymbol(symbolAt(rows, to));
    else if (from !== to) return;
    else if (mode === "Fill") edit({ rows: grid.filled(to, symbol) });
    else {
      const others = breakpoints.filter((cell) => !isSameCell(cell, to));
      edit({ breakpoints: others.length < breakpoints.length ? others : [...others, to] });
    }
  };
  /** Paints the symbol that a key stands for, and returns whether there is one. */
  const onKey = (key: string): boolean => {
    const keys = ["Delete", "Backspace"].includes(key) ? [blank] : [key, key.toUpperCase()];
    const typed = keys.find((key) => brushes.some((brush) => brush.symbol === key));
    if (typed) paint({ from: cursor, to: cursor }, typed);
    return typed !== undefined;
  };
  const resize = (side: Partial<typeof size>): void =>
    edit({
      rows: resized(rows, { ...size, ...side }, blank, tool === "chain" || tool === "meteor"),
    });

  const maxSide = (otherSide: number): number =>
    Math.min(MAX_SIDE, Math.floor(EditorGrid.mostCells() / otherSide));
  const isMeasured = showsSizes || size.width * size.height <= MAX_CELLS_FOR_LIVE_BLOCK_SIZE;
  const symbolAtCursor = symbolAt(rows, cursor);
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
        {...{
          grid,
          rows,
          cursor,
          setCursor,
          flaggedCells,
          breakpoints,
          showsSizes,
          onStroke,
          onKey,
        }}
      />
      <p class="muted" id="under-cursor" aria-live="polite">
        Row {cursor.row + 1}, column {cursor.col + 1}:{" "}
        {brushes.find((brush) => brush.symbol === symbolAtCursor)?.name ?? symbolAtCursor}
        {isMeasured && `, in a block of ${grid.blockSize(cursor)}`}
      </p>
      <div class="row">
        {tool !== "tsu" && (
          <>
            <NumberInput
              label="Rows"
              min={1}
              max={maxSide(size.width)}
              value={size.height}
              set={(height) => resize({ height })}
            />
            <NumberInput
              label="Columns"
              min={1}
              max={maxSide(size.height)}
              value={size.width}
              set={(width) => resize({ width })}
            />
          </>
        )}
        <Checkbox label="Block sizes" value={showsSizes} set={setShowsSizes} />
      </div>
    </>
  );
}
