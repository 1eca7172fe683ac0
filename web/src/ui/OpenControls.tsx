// The controls that open an example, a file or pasted text, and the messages about the result.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isTyping, TextArea } from "../components/controls";
import { Notice, type NoticeAction } from "../components/Notice";
import type { Diagnostic } from "../engine";
import { settingsChanges } from "../remedies";
import type { FileOpener } from "../state/openFile";
import { TOOLS, type ToolName } from "../tools";

export function OpenControls(props: { tool: ToolName; opener: FileOpener }): JSX.Element {
  const { examples, acceptedInput } = TOOLS[props.tool];
  const { status, openFile, openExample, stop } = props.opener;
  const fileInput = useRef<HTMLInputElement>(null);
  // The text in the box that "Paste…" opens. It is undefined while the box is closed.
  const [typed, setTyped] = useState<string>();

  const open: FileOpener["openFile"] = async (file, overrides) => {
    const isOpened = await openFile(file, overrides);
    if (isOpened) setTyped(undefined);
    return isOpened;
  };
  usePasteAndDrop(open);

  const onFilePicked = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) open(file);
    // Clearing the input lets the same file be picked again after it has been edited.
    input.value = "";
  };
  const actionsFor = (diagnostic: Diagnostic): NoticeAction[] => [
    ...settingsChanges(diagnostic).map(({ label, changes }) => ({
      label,
      onClick: () => status.file && open(status.file, { ...status.overrides, ...changes }),
    })),
    ...(diagnostic.choices ?? []).map(({ label, field }) => ({
      label,
      onClick: () => open(new Blob([field])),
    })),
  ];
  return (
    <>
      <div class="row">
        {examples.map(([name], index) => (
          <button type="button" class="example" key={name} onClick={() => openExample(index)}>
            {name}
          </button>
        ))}
        <button type="button" onClick={() => openExample()}>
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
        {status.isBusy && (
          <button type="button" onClick={stop}>
            Stop reading
          </button>
        )}
      </div>
      {typed !== undefined && (
        <div class="row">
          <TextArea label="Text" hint={acceptedInput} value={typed} set={setTyped} />
          <button type="button" onClick={() => open(new Blob([typed]))}>
            Load
          </button>
        </div>
      )}
      {status.diagnostics?.map((diagnostic) => (
        <Notice key={diagnostic.message} diagnostic={diagnostic} actions={actionsFor(diagnostic)} />
      ))}
    </>
  );
}

/** Calls `open` with any file or text that is pasted or dropped on the page. */
function usePasteAndDrop(open: (file: Blob) => void): void {
  useEffect(() => {
    const onTransfer = (event: Event, data: DataTransfer | null): void => {
      const text = isTyping(event) ? "" : data?.getData("text");
      const file = data?.files[0] ?? (text ? new Blob([text]) : undefined);
      if (!file) return;
      event.preventDefault();
      open(file);
    };
    const listeners = new AbortController();
    const options = { signal: listeners.signal };
    document.addEventListener("paste", (event) => onTransfer(event, event.clipboardData), options);
    document.addEventListener("drop", (event) => onTransfer(event, event.dataTransfer), options);
    document.addEventListener("dragover", (event) => event.preventDefault(), options);
    return () => listeners.abort();
  });
}
