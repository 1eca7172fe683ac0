// Editing rows of symbols.

import type { Area, Cell } from "../engine";

export function sizeOf(rows: string[]): { width: number; height: number } {
  return { width: rows[0]?.length ?? 0, height: rows.length };
}

export function symbolAt(rows: string[], { row, col }: Cell): string {
  return rows[row]?.[col] ?? "";
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.row === b.row && a.col === b.col;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function nearestIn({ top, left, width, height }: Area, { row, col }: Cell): Cell {
  return { row: clamp(row, top, top + height - 1), col: clamp(col, left, left + width - 1) };
}

/** The rows with a straight line of `symbol`, so that a quick stroke leaves no gaps. */
export function withLine(rows: string[], from: Cell, to: Cell, symbol: string): string[] {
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

/** The rows cut or padded. Those of a world with gravity keep to the floor. */
export function resized(
  rows: string[],
  size: { width: number; height: number },
  blank: string,
  keepsFloor: boolean,
): string[] {
  const shift = keepsFloor ? rows.length - size.height : 0;
  return Array.from({ length: size.height }, (_, row) =>
    (rows[row + shift] ?? "").slice(0, size.width).padEnd(size.width, blank),
  );
}
