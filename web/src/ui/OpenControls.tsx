// Opening a project from an example, a file or the clipboard.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isTyping, TextArea } from "../components/controls";
import { Notice } from "../components/Notice";
import { type Diagnostic, open, type Project, toDiagnostic, toolFor } from "../engine";
import { useWorker } from "../engine/client";
import type { Edit } from "../state/history";
import { TOOLS, type ToolName } from "../tools";

const MAX_FILE_BYTES = 200e6;
/** How much of a file is looked at to tell which tool it belongs to. */
const SNIFFED_BYTES = 256;

export async function openExample(tool: ToolName, index: number): Promise<Project> {
  const { empty, examples } = TOOLS[tool];
  const [, fileUrl, input] = examples[index] ?? [];
  if (!fileUrl) return empty;
  const file = new Uint8Array(await (await fetch(fileUrl)).arrayBuffer());
  return { ...open(empty, file).project, ...(input && { input }) };
}

interface Reading {
  isBusy?: true;
  diagnostics?: Diagnostic[];
}

interface Props {
  project: Project;
  replace: Edit;
  /** Shows a project of another tool. */
  switchTo(project: Project, diagnostics: Diagnostic[]): void;
  /** The notes and warnings about the file that brought the user to this tool, if one did. */
  initialDiagnostics: Diagnostic[];
}

export function OpenControls({
  project,
  replace,
  switchTo,
  initialDiagnostics,
}: Props): JSX.Element {
  const { examples, acceptedInput } = TOOLS[project.tool];
  const worker = useWorker();
  const fileInput = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const [reading, setReading] = useState<Reading>({ diagnostics: initialDiagnostics });
  const fail = (thrown: unknown): void => setReading({ diagnostics: [toDiagnostic(thrown)] });

  const read = async (file: Blob): Promise<void> => {
    if (file.size > MAX_FILE_BYTES) throw "this file is too large here: use the command line";
    setReading({ isBusy: true });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const tool = toolFor(bytes.subarray(0, SNIFFED_BYTES)) ?? project.tool;
    if (tool !== project.tool) {
      const opened = await worker.call((api) => api.open(TOOLS[tool].empty, bytes));
      return switchTo(opened.project, opened.diagnostics);
    }
    const opened = await worker.call((api) => api.open(project, bytes));
    // Only what the file changed is applied, to keep any setting that was edited while it was read.
    const before = new Map(Object.entries(project));
    const entries = Object.entries(opened.project);
    replace(Object.fromEntries(entries.filter(([key, value]) => value !== before.get(key))));
    setReading({ diagnostics: opened.diagnostics });
    setTyped(undefined);
  };
  const stop = (): void => {
    worker.stop();
    setReading({});
  };
  const load = (example: Promise<Project>): void => {
    stop();
    example.then(replace, fail);
  };

  useEffect(() => {
    const onTransfer = (event: Event, data: DataTransfer | null): void => {
      const text = isTyping(event) ? "" : data?.getData("text");
      const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
      if (!file) return;
      event.preventDefault();
      read(file).catch(fail);
    };
    const listeners = new AbortController();
    const options = { signal: listeners.signal };
    document.addEventListener("paste", (event) => onTransfer(event, event.clipboardData), options);
    document.addEventListener("drop", (event) => onTransfer(event, event.dataTransfer), options);
    document.addEventListener("dragover", (event) => event.preventDefault(), options);
    return () => listeners.abort();
  });

  const onFilePicked = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) read(file).catch(fail);
    // Clearing the input lets the same file be picked again after it has been edited.
    input.value = "";
  };
  return (
    <>
      <div class="row">
        {examples.map(([name], index) => (
          <button
            type="button"
            class="example"
            key={name}
            onClick={() => load(openExample(project.tool, index))}
          >
            {name}
          </button>
        ))}
        <button type="button" onClick={() => load(Promise.resolve(TOOLS[project.tool].empty))}>
          New
        </button>
        <button type="button" onClick={() => fileInput.current?.click()}>
          Open…
        </button>
        <input
          type="file"
          hidden
          ref={fileInput}
          onChange={(event) => onFilePicked(event.currentTarget)}
        />
        <button
          type="button"
          aria-expanded={typed !== undefined}
          onClick={() => setTyped(typed === undefined ? "" : undefined)}
        >
          Paste…
        </button>
        {reading.isBusy && (
          <button type="button" onClick={stop}>
            Stop reading
          </button>
        )}
      </div>
      {typed !== undefined && (
        <div class="row">
          <TextArea label="Text" hint={acceptedInput} value={typed} set={setTyped} />
          <button type="button" onClick={() => read(new Blob([typed])).catch(fail)}>
            Load
          </button>
        </div>
      )}
      {reading.diagnostics?.map((diagnostic) => (
        <Notice key={diagnostic.message} diagnostic={diagnostic} />
      ))}
    </>
  );
}
