// What a run came to: its film, its answer and the reasons.

import type { ComponentChildren, JSX } from "preact";
import type { Cell } from "../engine";
import type { Running } from "../state/run";
import { CopyButton } from "./controls";
import { Notice } from "./Notice";
import { type Cue, Player } from "./Player";

/** A page crawls with more text than this. Copying still gives it all. */
const SHOWN_CHARACTERS = 50_000;

interface Props {
  running: Running;
  cue: Cue;
  showCell(cell: Cell): void;
  children: ComponentChildren;
}

export function Result({ running, cue, showCell, children }: Props): JSX.Element {
  const { status, report, fault, start, stop } = running;
  const isRunning = status === "running";
  const runAndPlay = (): void => {
    cue.current = 0;
    start();
  };
  return (
    <section aria-labelledby="run" aria-busy={isRunning}>
      <div class="row spread">
        <h2 id="run">{status === "stopped" ? "Stopped" : "The run"}</h2>
        <button type="button" class="primary" onClick={isRunning ? stop : runAndPlay}>
          {isRunning ? "Stop" : "Run"}
        </button>
      </div>
      {fault && <Notice fault={fault} showCell={showCell} />}
      {report?.warnings.map((warning) => (
        <Notice key={warning.message} fault={warning} showCell={showCell} isMild />
      ))}
      {report && <Player report={report} sceneAt={running.scene} cue={cue} />}
      {children}
      {report?.answer !== undefined && (
        <>
          <div class="row spread">
            <h3>Answer</h3>
            <CopyButton text={report.answer}>Copy answer</CopyButton>
          </div>
          <Passage label="Answer" text={report.answer} />
        </>
      )}
      {report && (
        <>
          <h3>Why</h3>
          <Passage label="Explanation" text={report.explanation} />
        </>
      )}
    </section>
  );
}

function Passage({ label, text }: { label: string; text: string }): JSX.Element {
  const more = text.length - SHOWN_CHARACTERS;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="passage" aria-label={label} tabIndex={0}>
      <pre>
        {more > 0 ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${more} more characters` : text}
      </pre>
    </section>
  );
}
