// Long work in a worker, as state that a component can show.

import { proxy, type Remote } from "comlink";
import { useRef, useState } from "preact/hooks";
import { type Diagnostic, toDiagnostic } from ".";
import type { WorkerApi, WorkerClient } from "./client";
import type { OnProgress } from "./progress";

interface TaskState<T> {
  isRunning: boolean;
  /** The fraction that is done, if the work reports it. */
  progress?: number;
  result?: T;
  error?: Diagnostic;
}

export interface Task<Api, T> extends TaskState<T> {
  /** Starts the work, in place of any that is running. */
  run(work: (api: Remote<Api>, onProgress: OnProgress) => Promise<T>): void;
  /** Stops the work, and forgets its result. */
  stop(): void;
}

export function useTask<Api extends WorkerApi, T>(worker: WorkerClient<Api>): Task<Api, T> {
  const [state, setState] = useState<TaskState<T>>({ isRunning: false });
  const runningId = useRef<object | undefined>(undefined);
  const begin = (id?: object): void => {
    if (runningId.current) worker.interrupt();
    runningId.current = id;
    setState({ isRunning: id !== undefined });
  };
  return {
    ...state,
    stop: () => begin(),
    run(work) {
      const id = {};
      begin(id);
      const update = (state: TaskState<T>): void => {
        if (runningId.current !== id) return;
        if (!state.isRunning) runningId.current = undefined;
        setState(state);
      };
      const onProgress = proxy((progress: number) => update({ isRunning: true, progress }));
      worker
        .call((api) => work(api, onProgress))
        .then(
          (result) => update({ isRunning: false, result }),
          (thrown) => update({ isRunning: false, error: toDiagnostic(thrown) }),
        );
    },
  };
}
