// The engine's copy of the cells that are being edited.

import { useEffect, useRef } from "preact/hooks";
import { EditorGrid, type Project } from "../engine";
import { sizeOf } from "./rows";

/** A grid with `project`'s rows. While their size stays the same, only changed rows are copied. */
export function useEditorGrid(project: Project): EditorGrid {
  const cache = useRef<{ grid: EditorGrid; rows: string[] } | undefined>(undefined);
  useEffect(() => () => cache.current?.grid.free(), []);

  const { rows } = project;
  const [oldSize, newSize] = [sizeOf(cache.current?.rows ?? []), sizeOf(rows)];
  if (cache.current && oldSize.width === newSize.width && oldSize.height === newSize.height) {
    for (const [index, row] of rows.entries()) {
      if (row !== cache.current.rows[index]) cache.current.grid.setRow(index, row);
    }
    cache.current.rows = rows;
  } else {
    cache.current?.grid.free();
    cache.current = { grid: new EditorGrid(project), rows };
  }
  return cache.current.grid;
}
