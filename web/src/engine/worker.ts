// The engine's functions that may take long. They run in a worker, so that the page stays responsive.

import { expose } from "comlink";
import {
  exportProgram,
  initSync,
  open,
  type Project,
  pack,
  type Report,
  Run,
  type SceneDrawing,
  type Solutions,
  solve,
  type Tsu,
} from ".";

const PROGRESS_INTERVAL_MS = 100;

/** The run whose scenes the page can ask for. */
let latestRun: Run | undefined;

const api = {
  start: (module: WebAssembly.Module): void => void initSync({ module }),
  open,
  pack,
  exportProgram,

  run(project: Project): Report {
    latestRun?.free();
    latestRun = undefined;
    latestRun = new Run(project);
    return latestRun.report();
  },

  scene: (index: number): SceneDrawing | undefined => latestRun?.scene(index),

  solve(puzzle: Tsu, onProgress: (fraction: number) => void): Solutions {
    let reportedAt = performance.now();
    return solve(puzzle, (fraction) => {
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      onProgress(fraction);
    });
  },
};

export type WorkerApi = typeof api;

expose(api);
