// A note, a warning or an error, with the text or the cell that it points at.

import type { JSX } from "preact";
import type { CellIndex, Diagnostic } from "../engine";

/** A button that may resolve what the notice is about. */
export interface NoticeAction {
  label: string;
  onClick(): void;
}

interface Props {
  diagnostic: Diagnostic;
  actions?: NoticeAction[];
  showCell?(cell: CellIndex): void;
}

export function Notice({ diagnostic, actions = [], showCell }: Props): JSX.Element {
  const { severity, message, cell, excerpt } = diagnostic;
  const goToCell = cell && showCell && { label: "Go to the cell", onClick: () => showCell(cell) };
  const buttons = goToCell ? [...actions, goToCell] : actions;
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
      {buttons.length > 0 && (
        <div class="row">
          {buttons.map(({ label, onClick }) => (
            <button type="button" key={label} onClick={onClick}>
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
