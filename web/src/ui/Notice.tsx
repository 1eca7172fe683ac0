// An error or a warning, with the place that it points at.

import type { JSX } from "preact";
import type { Cell, Fault } from "../engine";

interface Props {
  fault: Fault;
  isMild?: boolean;
  showCell?(cell: Cell): void;
}

export function Notice({
  fault: { message, cell, excerpt },
  isMild,
  showCell,
}: Props): JSX.Element {
  return (
    <div class={isMild ? "notice mild" : "notice"} role={isMild ? "status" : "alert"}>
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
