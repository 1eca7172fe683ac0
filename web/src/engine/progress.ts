// Reporting progress from a worker.

const INTERVAL_MS = 100;

/** Receives the fraction of the work that is done. */
export type OnProgress = (fraction: number) => void;

/** Passes on a few reports a second, however many the work makes. */
export function throttled(onProgress: OnProgress): OnProgress {
  let reportedAt = performance.now();
  return (fraction) => {
    if (performance.now() - reportedAt < INTERVAL_MS) return;
    reportedAt = performance.now();
    onProgress(fraction);
  };
}
