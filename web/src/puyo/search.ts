// The page's side of the Puyo searches.

import { useLayoutEffect } from "preact/hooks";
import searchUrl from "../../generated/search_bg.wasm?url";
import { useWorker, WorkerClient } from "../engine/client";
import { type Task, useTask } from "../engine/task";
import type { SearchApi } from "./search.worker";

export type { MoveAdvice, PuzzleCheck, PuzzleFix, Solutions } from "../../generated/search";

export type Search<T> = Task<SearchApi, T>;

export function createSearchWorker(): WorkerClient<SearchApi> {
  const create = (): Worker =>
    new Worker(new URL("./search.worker.ts", import.meta.url), { type: "module" });
  return new WorkerClient(create, searchUrl);
}

/** A search that is stopped, and its result forgotten, when any part of its `subject` changes. */
export function useSearch<T>(subject: unknown[]): Search<T> {
  const task = useTask<SearchApi, T>(useWorker(createSearchWorker));
  useLayoutEffect(() => task.stop, subject);
  return task;
}
