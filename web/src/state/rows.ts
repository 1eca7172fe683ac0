// Editing rows of symbols.

import type { Area, CellIndex } from "../engine";

export function sizeOf(rows: string[]): { width: number; height: number } {
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

export function symbolAt(rows: string[], { row, col }: CellIndex): string {
  return rows[row]?.[col] ?? "";
}

export function isSameCell(a: CellIndex, b: CellIndex): boolean {
  return a.row === b.row && a.col === b.col;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function clampToArea(
  { top, left, width, height }: Area,
  { row, col }: CellIndex,
): CellIndex {
  return { row: clamp(row, top, top + height - 1), col: clamp(col, left, left + width - 1) };
}

/** The rows with a straight line of `symbol`, so that a quick stroke leaves no gaps. */
export function withLine(rows: string[], from: CellIndex, to: CellIndex, symbol: string): string[] {
  const painted = [...rows];
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  for (let step = 0; step <= steps; step++) {
    const row = Math.round(from.row + ((to.row - from.row) * step) / steps);
    const col = Math.round(from.col + ((to.col - from.col) * step) / steps);
    const line = painted[row] ?? "";
    painted[row] = line.slice(0, col) + symbol + line.slice(col + 1);
  }
  return painted;
}

/** The rows cut or padded to `size`. If `isBottomAligned`, rows are added or removed at the top. */
export function resized(
  rows: string[],
  size: { width: number; height: number },
  blank: string,
  isBottomAligned: boolean,
): string[] {
  const shift = isBottomAligned ? rows.length - size.height : 0;
  return Array.from({ length: size.height }, (_, row) =>
    (rows[row + shift] ?? "").slice(0, size.width).padEnd(size.width, blank),
  );
}
