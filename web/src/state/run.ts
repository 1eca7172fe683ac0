// Runs a project in a worker whenever it changes.

import { useCallback, useEffect, useState } from "preact/hooks";
import { type Fault, faultOf, type Project, type Report, type Scene } from "../engine";
import { useHelper } from "../engine/helper";

/** A stroke or a word is let finish first. */
const SETTLING_TIME = 40;

export interface Running {
  status: "running" | "stopped" | "done";
  /** While it runs, these are still those of the run before. */
  report?: Report;
  fault?: Fault;
  start(): void;
  stop(): void;
  scene(index: number): Promise<Scene | undefined>;
}

type Outcome = Pick<Running, "status" | "report" | "fault"> & { of?: Project };

export function useRun(project: Project): Running {
  const helper = useHelper();
  const [outcome, setOutcome] = useState<Outcome>({ status: "running" });

  const start = useCallback(() => {
    setOutcome((before) => ({ ...before, status: "running" }));
    helper
      .begin((tasks) => tasks.run(project))
      .then(
        (report) => setOutcome({ status: "done", report, of: project }),
        (thrown) => setOutcome({ status: "done", fault: faultOf(thrown), of: project }),
      );
  }, [project, helper]);

  useEffect(() => {
    const timer = setTimeout(start, SETTLING_TIME);
    return () => clearTimeout(timer);
  }, [start]);

  const stop = (): void => {
    helper.stop();
    setOutcome({ status: "stopped", of: project });
  };
  const scene = useCallback((index: number) => helper.tasks.scene(index), [helper]);
  const status = outcome.of === project ? outcome.status : "running";
  return { ...outcome, status, start, stop, scene };
}
