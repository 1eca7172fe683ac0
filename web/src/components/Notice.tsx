// A note, a warning or an error, with the text or the cell that it points at.

import type { JSX } from "preact";
import type { CellIndex, Diagnostic } from "../engine";

interface Props {
  diagnostic: Diagnostic;
  showCell?(cell: CellIndex): void;
}

export function Notice({ diagnostic, showCell }: Props): JSX.Element {
  const { severity, message, cell, excerpt } = diagnostic;
  return (
    <div class={`notice ${severity}`} role={severity === "error" ? "alert" : "status"}>
      <p>{message}</p>
      {excerpt && (
        <pre>
          {excerpt.before}
          <mark>{excerpt.culprit || " "}</mark>
          {excerpt.after}
        </pre>
      )}
      {cell && showCell && (
        <button type="button" onClick={() => showCell(cell)}>
          Go to the cell
        </button>
      )}
    </div>
  );
}
