// One tool: the editor and its settings beside the run.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell, Project } from "../engine";
import { ChainPanel } from "../panels/ChainPanel";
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
  update(change: (history: History) => History): void;
}

export function Workbench({ history, update }: Props): JSX.Element {
  const project = history.present;
  const running = useRun(project);
  const [cursor, setCursor] = useState<Cell>({ row: 0, col: 0 });
  /** The scene from which the next run is played. Otherwise it is shown at its end. */
  const cue = useRef<number | undefined>(undefined);

  const edit: Edit = (changes, gesture) =>
    update((old) => changed(old, { ...old.present, ...changes } as Project, gesture));
  const playSteps = (steps: string, from: "start" | "here"): void => {
    cue.current = from === "start" ? 0 : (running.report?.scenes ?? 1) - 1;
    edit({ steps });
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
        <Source project={project} replace={edit} />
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
      </section>
      <Result running={running} cue={cue} showCell={setCursor}>
        {project.tool === "tsu" && <TsuPanel project={project} edit={edit} playSteps={playSteps} />}
      </Result>
    </>
  );
}
