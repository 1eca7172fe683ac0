// One tool: its editor and settings, beside the result of its run.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isTyping } from "../components/controls";
import type { CellIndex, Project } from "../engine";
import { ChainPanel } from "../panels/ChainPanel";
import { PairControls } from "../panels/PairControls";
import { PietPanel } from "../panels/PietPanel";
import { TsuPanel } from "../panels/TsuPanel";
import { type Edit, type History, recordChange, redo, undo } from "../state/history";
import { type OpenStatus, type SwitchTo, useFileOpener } from "../state/openFile";
import { useRun } from "../state/run";
import { TOOLS } from "../tools";
import { Editor } from "./Editor";
import { OpenControls } from "./OpenControls";
import { RunResult } from "./RunResult";

interface Props {
  history: History;
  switchTo: SwitchTo;
  /** The status of the file that brought the user to this tool, if one did. */
  openStatus: OpenStatus;
  update(change: (history: History) => History): void;
}

export function ToolView({ history, update, switchTo, openStatus }: Props): JSX.Element {
  const project = history.present;
  const run = useRun(project);
  const [cursor, setCursor] = useState<CellIndex>({ row: 0, col: 0 });
  const autoplayFrom = useRef(autoplayAfterOpening(project));

  const edit: Edit = (changes, gesture) =>
    update((old) => recordChange(old, { ...old.present, ...changes } as Project, gesture));
  const playSteps = (steps: string, from: number): void => {
    autoplayFrom.current = from;
    edit({ steps });
  };
  const replace: Edit = (opened) => {
    autoplayFrom.current = autoplayAfterOpening(project);
    edit(opened);
  };
  const opener = useFileOpener(project, replace, switchTo, openStatus);

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      if (isTyping(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      update(key === "y" || event.shiftKey ? redo : undo);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  const diagnostics = [run.error, ...(run.report?.warnings ?? [])];
  const flaggedCells = diagnostics.flatMap((diagnostic) => diagnostic?.cell ?? []);
  return (
    <>
      <section aria-labelledby="edit">
        <h2 id="edit">{TOOLS[project.tool].purpose}</h2>
        <OpenControls tool={project.tool} opener={opener} />
        <Editor {...{ project, edit, cursor, setCursor, flaggedCells }}>
          <button type="button" disabled={!history.past.length} onClick={() => update(undo)}>
            Undo
          </button>
          <button type="button" disabled={!history.future.length} onClick={() => update(redo)}>
            Redo
          </button>
        </Editor>
        {project.tool === "piet" && <PietPanel project={project} edit={edit} />}
        {project.tool === "chain" && <ChainPanel project={project} edit={edit} />}
        {project.tool === "tsu" && (
          <TsuPanel project={project} edit={edit} replay={(steps) => playSteps(steps, 0)} />
        )}
      </section>
      <RunResult run={run} edit={edit} autoplayFrom={autoplayFrom} showCell={setCursor}>
        {project.tool === "tsu" && (
          <PairControls
            project={project}
            onPlay={(steps) => playSteps(steps, (run.report?.scenes ?? 1) - 1)}
          />
        )}
      </RunResult>
    </>
  );
}

/** A Puyo project plays from its start when it is opened, since it often ends on an empty field. */
function autoplayAfterOpening({ tool }: Project): number | undefined {
  const allowsMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return allowsMotion && (tool === "chain" || tool === "tsu") ? 0 : undefined;
}
