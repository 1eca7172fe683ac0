// The page's side of a worker, which can be stopped in the middle of a call.

import { type Remote, wrap } from "comlink";
import { useEffect, useMemo } from "preact/hooks";
import { compiledEngine } from "./load";
import type { WorkerApi } from "./worker";

export class WorkerClient {
  #connection: { worker: Worker; api: Remote<WorkerApi> } | undefined;
  #isBusy = false;

  /** Runs `task` on the worker. An unfinished call is stopped first, and its promise never settles. */
  async call<T>(task: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
    if (this.#isBusy) this.stop();
    this.#isBusy = true;
    try {
      return await task(this.api);
    } catch (thrown) {
      // The engine throws diagnostics as plain objects. An `Error` is a crash, such as running out
      // of memory, after which the engine's state cannot be trusted.
      if (thrown instanceof Error) this.stop();
      throw thrown;
    } finally {
      this.#isBusy = false;
    }
  }

  stop(): void {
    this.#connection?.worker.terminate();
    this.#connection = undefined;
    this.#isBusy = false;
  }

  /** The worker's functions. The worker is started on first use, and again after a stop. */
  get api(): Remote<WorkerApi> {
    if (!this.#connection) {
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#connection = { worker, api: wrap<WorkerApi>(worker) };
      this.#connection.api.start(compiledEngine);
    }
    return this.#connection.api;
  }
}

/** A worker that lives as long as the component. */
export function useWorker(): WorkerClient {
  const worker = useMemo(() => new WorkerClient(), []);
  useEffect(() => () => worker.stop(), [worker]);
  return worker;
}
