// Reading an example, a file or pasted text into a project.

import { useState } from "preact/hooks";
import { type Diagnostic, open, type Project, toDiagnostic, toolFor } from "../engine";
import { useWorker } from "../engine/client";
import { TOOLS, type ToolName } from "../tools";
import type { Edit } from "./history";

const MAX_FILE_BYTES = 200e6;
/** How much of a file is looked at to tell which tool it belongs to. */
const SNIFFED_BYTES = 256;

/** How the latest attempt to open a file went. */
export interface OpenStatus {
  isBusy?: true;
  diagnostics?: Diagnostic[];
  /** The file and its overrides are kept, so that it can be opened again with a remedy. */
  file?: Blob;
  overrides?: Partial<Project>;
}

/** Shows a project in its own tool, with the status of the file that it came from. */
export type SwitchTo = (project: Project, status?: OpenStatus) => void;

export interface FileOpener {
  status: OpenStatus;
  /**
   * Opens `file`, and resolves to whether that succeeded. `overrides` replace some of the project's
   * settings for this file alone.
   */
  openFile(file: Blob, overrides?: Partial<Project>): Promise<boolean>;
  /** Opens the example at `index`, or else the empty project. */
  openExample(index?: number): void;
  stop(): void;
}

export async function loadExample(tool: ToolName, index?: number): Promise<Project> {
  const { empty, examples } = TOOLS[tool];
  const example = index === undefined ? undefined : examples[index];
  if (!example) return empty;
  const [, fileUrl, input] = example;
  const file = new Uint8Array(await (await fetch(fileUrl)).arrayBuffer());
  return { ...empty, ...open(empty, file).project, ...(input && { input }) };
}

export function useFileOpener(
  project: Project,
  replace: Edit,
  switchTo: SwitchTo,
  initialStatus: OpenStatus,
): FileOpener {
  const worker = useWorker();
  const [status, setStatus] = useState(initialStatus);
  const fail = (thrown: unknown): false => {
    setStatus({ diagnostics: [toDiagnostic(thrown)] });
    return false;
  };

  const read = async (file: Blob, overrides?: Partial<Project>): Promise<true> => {
    if (file.size > MAX_FILE_BYTES) {
      throw new Error("the playground opens files of up to 200 MB: use the command line for more");
    }
    setStatus({ isBusy: true });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const tool = toolFor(bytes.subarray(0, SNIFFED_BYTES)) ?? project.tool;
    const isOtherTool = tool !== project.tool;
    const settings = { ...(isOtherTool ? TOOLS[tool].empty : project), ...overrides } as Project;
    const opened = await worker.call((api) => api.open(settings, bytes));

    const done = { diagnostics: opened.diagnostics, file, overrides };
    if (isOtherTool) {
      switchTo(opened.project, done);
    } else {
      replace(changedFields(settings, opened.project));
      setStatus(done);
    }
    return true;
  };
  const stop = (): void => {
    worker.stop();
    setStatus({});
  };
  return {
    status,
    stop,
    openFile: (file, overrides) => read(file, overrides).catch(fail),
    openExample(index) {
      stop();
      loadExample(project.tool, index).then(replace, fail);
    },
  };
}

/** Applying only these keeps any setting that the user edited while the file was being read. */
function changedFields(before: Project, after: Project): Partial<Project> {
  const oldValues = new Map(Object.entries(before));
  const entries = Object.entries(after).filter(([key, value]) => value !== oldValues.get(key));
  return Object.fromEntries(entries);
}
