// A worker that can be stopped in the middle of its work.

import { type Remote, wrap } from "comlink";
import { useEffect, useMemo } from "preact/hooks";
import { compiled } from "./load";
import type { Tasks } from "./worker";

export class Helper {
  #running: { worker: Worker; tasks: Remote<Tasks> } | undefined;
  #isBusy = false;

  /** Starts `work` in place of any that is unfinished, whose promise then never settles. */
  async begin<T>(work: (tasks: Remote<Tasks>) => Promise<T>): Promise<T> {
    if (this.#isBusy) this.stop();
    this.#isBusy = true;
    try {
      return await work(this.tasks);
    } catch (thrown) {
      // After a crash, such as for want of memory, the engine's state cannot be trusted.
      if (thrown instanceof Error) this.stop();
      throw thrown;
    } finally {
      this.#isBusy = false;
    }
  }

  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    this.#isBusy = false;
  }

  get tasks(): Remote<Tasks> {
    if (!this.#running) {
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#running = { worker, tasks: wrap<Tasks>(worker) };
      this.#running.tasks.start(compiled);
    }
    return this.#running.tasks;
  }
}

/** A helper that lives as long as the component. */
export function useHelper(): Helper {
  const helper = useMemo(() => new Helper(), []);
  useEffect(() => () => helper.stop(), [helper]);
  return helper;
}
