// Where a project comes from: an example, a file, or the clipboard.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Fault, faultOf, open, type Project, toolFor } from "../engine";
import { useHelper } from "../engine/helper";
import type { Edit } from "../state/history";
import { TOOLS, type ToolName } from "../tools";
import { isTyping, Text } from "./controls";
import { Notice } from "./Notice";

const LARGEST_FILE = 200e6;

export async function openExample(tool: ToolName, index: number): Promise<Project> {
  const { empty, examples } = TOOLS[tool];
  const [, address, input] = examples[index] ?? [];
  if (!address) return empty;
  const file = new Uint8Array(await (await fetch(address)).arrayBuffer());
  return { ...open(empty, file).project, ...(input && { input }) };
}

interface Props {
  project: Project;
  replace: Edit;
  /** Goes to another tool. */
  show(project: Project): void;
}

export function Source({ project, replace, show }: Props): JSX.Element {
  const { examples, takes } = TOOLS[project.tool];
  const helper = useHelper();
  const picker = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const [reading, setReading] = useState<{ isBusy?: true; fault?: Fault; notes?: string[] }>({});
  const fail = (thrown: unknown): void => setReading({ fault: faultOf(thrown) });

  const read = async (file: Blob): Promise<void> => {
    if (file.size > LARGEST_FILE) throw "this file is too large here: use the command line";
    setReading({ isBusy: true });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const tool = toolFor(bytes.subarray(0, 256)) ?? project.tool;
    if (tool !== project.tool) {
      return show((await helper.begin((tasks) => tasks.open(TOOLS[tool].empty, bytes))).project);
    }
    const opened = await helper.begin((tasks) => tasks.open(project, bytes));
    // Settings that were changed meanwhile are kept.
    const before = new Map(Object.entries(project));
    const entries = Object.entries(opened.project);
    replace(Object.fromEntries(entries.filter(([key, value]) => value !== before.get(key))));
    setReading({ notes: opened.notes });
    setTyped(undefined);
  };
  const stop = (): void => {
    helper.stop();
    setReading({});
  };
  const choose = (index: number): void => {
    stop();
    openExample(project.tool, index).then(replace, fail);
  };

  useEffect(() => {
    const receive = (event: Event, data: DataTransfer | null): void => {
      const text = isTyping(event) ? "" : data?.getData("text");
      const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
      if (!file) return;
      event.preventDefault();
      read(file).catch(fail);
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener("paste", (event) => receive(event, event.clipboardData), options);
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer), options);
    document.addEventListener("dragover", (event) => event.preventDefault(), options);
    return () => listening.abort();
  });

  const pick = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) read(file).catch(fail);
    // The same file may be picked again once it is edited.
    input.value = "";
  };
  return (
    <>
      <div class="row">
        {examples.map(([name], index) => (
          <button type="button" class="example" key={name} onClick={() => choose(index)}>
            {name}
          </button>
        ))}
        <button type="button" onClick={() => choose(-1)}>
          New
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          Open…
        </button>
        <input type="file" hidden ref={picker} onChange={(event) => pick(event.currentTarget)} />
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
          <Text label="Text" hint={takes} value={typed} set={setTyped} />
          <button type="button" onClick={() => read(new Blob([typed])).catch(fail)}>
            Load
          </button>
        </div>
      )}
      {reading.fault && <Notice fault={reading.fault} />}
      {reading.notes?.map((message) => (
        <Notice key={message} fault={{ message }} isMild />
      ))}
    </>
  );
}
