// The page's side of the judge's module.

import judgeUrl from "../../generated/judge_bg.wasm?url";
import { WorkerClient } from "../engine/client";
import type { JudgeApi } from "./judge.worker";

export type { CheckedCase, Difference } from "../../generated/judge";

export function createJudgeWorker(): WorkerClient<JudgeApi> {
  const create = (): Worker =>
    new Worker(new URL("./judge.worker.ts", import.meta.url), { type: "module" });
  return new WorkerClient(create, judgeUrl);
}
