// The engine's copy of the cells that are being edited.

import { useEffect, useRef } from "preact/hooks";
import { type Project, Sheet } from "../engine";
import { sizeOf } from "./rows";

/** A sheet with `project`'s rows. It is the same one while their size is, so painting stays quick. */
export function useSheet(project: Project): Sheet {
  const held = useRef<{ sheet: Sheet; rows: string[] } | undefined>(undefined);
  useEffect(() => () => held.current?.sheet.free(), []);

  const { rows } = project;
  const [old, now] = [sizeOf(held.current?.rows ?? []), sizeOf(rows)];
  if (held.current && old.width === now.width && old.height === now.height) {
    for (const [index, row] of rows.entries()) {
      if (row !== held.current.rows[index]) held.current.sheet.setRow(index, row);
    }
    held.current.rows = rows;
  } else {
    held.current?.sheet.free();
    held.current = { sheet: new Sheet(project), rows };
  }
  return held.current.sheet;
}
