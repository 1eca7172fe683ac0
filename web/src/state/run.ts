// Runs a project in a worker whenever it changes.

import { useCallback, useEffect, useState } from "preact/hooks";
import {
  type Diagnostic,
  type Project,
  type Report,
  type SceneDrawing,
  toDiagnostic,
} from "../engine";
import { useWorker } from "../engine/client";

/** A run starts only after this pause in the edits, and not for each cell of a stroke. */
const DEBOUNCE_MS = 40;

export interface RunState {
  status: "running" | "stopped" | "done";
  /** While a run is in progress, the report or the error is still that of the previous run. */
  report?: Report;
  error?: Diagnostic;
  start(): void;
  stop(): void;
  scene(index: number): Promise<SceneDrawing | undefined>;
}

type Outcome = Pick<RunState, "status" | "report" | "error"> & { project?: Project };

export function useRun(project: Project): RunState {
  const worker = useWorker();
  const [outcome, setOutcome] = useState<Outcome>({ status: "running" });

  const start = useCallback(() => {
    setOutcome((previous) => ({ ...previous, status: "running" }));
    worker
      .call((api) => api.run(project))
      .then(
        (report) => setOutcome({ status: "done", report, project }),
        (thrown) => setOutcome({ status: "done", error: toDiagnostic(thrown), project }),
      );
  }, [project, worker]);

  useEffect(() => {
    const timer = setTimeout(start, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [start]);

  const stop = (): void => {
    worker.stop();
    setOutcome({ status: "stopped", project });
  };
  const scene = useCallback((index: number) => worker.api.scene(index), [worker]);
  const status = outcome.project === project ? outcome.status : "running";
  return { ...outcome, status, start, stop, scene };
}
