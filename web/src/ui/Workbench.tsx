// One tool: the editor and its settings beside the run.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell, Project } from "../engine";
import { ChainPanel } from "../panels/ChainPanel";
import { PairPad } from "../panels/PairPad";
import { PietPanel } from "../panels/PietPanel";
import { TsuPanel } from "../panels/TsuPanel";
import { changed, type Edit, type History, redone, undone } from "../state/history";
import { useRun } from "../state/run";
import { TOOLS } from "../tools";
import { isTyping } from "./controls";
import { Editor } from "./Editor";
import { Result } from "./Result";
import { Source } from "./Source";

interface Props {
  history: History;
  show(project: Project): void;
  update(change: (history: History) => History): void;
}

export function Workbench({ history, update, show }: Props): JSX.Element {
  const project = history.present;
  const running = useRun(project);
  const [cursor, setCursor] = useState<Cell>({ row: 0, col: 0 });
  /** The scene from which the next run is played. Otherwise it is shown at its end, or at its first breakpoint. */
  const cue = useRef(openingCue(project));

  const edit: Edit = (changes, gesture) =>
    update((old) => changed(old, { ...old.present, ...changes } as Project, gesture));
  const playSteps = (steps: string, from: number): void => {
    cue.current = from;
    edit({ steps });
  };
  const replace: Edit = (opened) => {
    cue.current = openingCue(project);
    edit(opened);
  };

  useEffect(() => {
    const undoByKey = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (isTyping(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      update(key === "y" || event.shiftKey ? redone : undone);
    };
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  });

  const faults = [running.fault, ...(running.report?.warnings ?? [])];
  const culprits = faults.flatMap((fault) => fault?.cell ?? []);
  return (
    <>
      <section aria-labelledby="edit">
        <h2 id="edit">{TOOLS[project.tool].purpose}</h2>
        <Source project={project} replace={replace} show={show} />
        <Editor {...{ project, edit, cursor, setCursor, culprits }}>
          <button type="button" disabled={!history.past.length} onClick={() => update(undone)}>
            Undo
          </button>
          <button type="button" disabled={!history.future.length} onClick={() => update(redone)}>
            Redo
          </button>
        </Editor>
        {project.tool === "piet" && <PietPanel project={project} edit={edit} />}
        {project.tool === "chain" && <ChainPanel project={project} edit={edit} />}
        {project.tool === "tsu" && (
          <TsuPanel project={project} edit={edit} replay={(steps) => playSteps(steps, 0)} />
        )}
      </section>
      <Result running={running} cue={cue} showCell={setCursor}>
        {project.tool === "tsu" && (
          <PairPad
            project={project}
            played={(steps) => playSteps(steps, (running.report?.scenes ?? 1) - 1)}
          />
        )}
      </Result>
    </>
  );
}

/** A chain's end is often an empty field, so one that is opened is played. */
function openingCue({ tool }: Project): number | undefined {
  const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return mayMove && (tool === "chain" || tool === "tsu") ? 0 : undefined;
}
