// The result of a run: its animation, its answer and its explanation.

import type { ComponentChildren, JSX } from "preact";
import { CopyButton } from "../components/controls";
import { Notice, type NoticeAction } from "../components/Notice";
import type { CellIndex, Diagnostic } from "../engine";
import { settingsChanges } from "../remedies";
import type { Edit } from "../state/history";
import type { RunState } from "../state/run";
import { type AutoplayRef, Player } from "./Player";

/** More text than this makes the page slow. Copying still gives all of it. */
const SHOWN_CHARACTERS = 50_000;

interface Props {
  run: RunState;
  edit: Edit;
  autoplayFrom: AutoplayRef;
  showCell(cell: CellIndex): void;
  children: ComponentChildren;
}

export function RunResult({ run, edit, autoplayFrom, showCell, children }: Props): JSX.Element {
  const { status, report, error, start, stop } = run;
  const isRunning = status === "running";
  const runAndPlay = (): void => {
    autoplayFrom.current = 0;
    start();
  };
  const actionsFor = (warning: Diagnostic): NoticeAction[] =>
    settingsChanges(warning).map(({ label, changes }) => ({ label, onClick: () => edit(changes) }));
  return (
    <section aria-labelledby="run" aria-busy={isRunning}>
      <div class="row spread">
        <h2 id="run">{status === "stopped" ? "Stopped" : "The run"}</h2>
        <button type="button" class="primary" onClick={isRunning ? stop : runAndPlay}>
          {isRunning ? "Stop" : "Run"}
        </button>
      </div>
      {error && <Notice diagnostic={error} showCell={showCell} />}
      {report?.warnings.map((warning) => (
        <Notice
          key={warning.message}
          diagnostic={warning}
          showCell={showCell}
          actions={actionsFor(warning)}
        />
      ))}
      {report && <Player report={report} sceneAt={run.scene} autoplayFrom={autoplayFrom} />}
      {children}
      {report?.answer !== undefined && (
        <>
          <div class="row spread">
            <h3>Answer</h3>
            <CopyButton text={report.answer}>Copy answer</CopyButton>
          </div>
          <TextBlock label="Answer" text={report.answer} />
        </>
      )}
      {report && (
        <>
          <h3>Why</h3>
          <TextBlock label="Explanation" text={report.explanation} />
        </>
      )}
    </section>
  );
}

function TextBlock({ label, text }: { label: string; text: string }): JSX.Element {
  const hiddenCount = text.length - SHOWN_CHARACTERS;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="text-block" aria-label={label} tabIndex={0}>
      <pre>
        {hiddenCount > 0
          ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${hiddenCount} more characters`
          : text}
      </pre>
    </section>
  );
}
