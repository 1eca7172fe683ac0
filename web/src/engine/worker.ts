// The engine's slow half, which runs in a worker.

import { expose } from "comlink";
import { exportProgram, initSync, open, type Project, pack, Run, solve, type Tsu } from ".";

/** The milliseconds between two reports of progress. */
const PROGRESS_PERIOD = 100;

let latest: Run | undefined;

const tasks = {
  start: (module: WebAssembly.Module): void => void initSync({ module }),
  open,
  pack,
  exportProgram,

  run(project: Project) {
    latest?.free();
    latest = undefined;
    latest = new Run(project);
    return latest.report();
  },

  scene: (index: number) => latest?.scene(index),

  solve(puzzle: Tsu, progress: (share: number) => void) {
    let told = performance.now();
    return solve(puzzle, (share) => {
      if (performance.now() - told < PROGRESS_PERIOD) return;
      told = performance.now();
      progress(share);
    });
  },
};

export type Tasks = typeof tasks;

expose(tasks);
