// Which of the shell's dialogs is open.

import { signal } from "@preact/signals";

type DialogName = "paste" | "share" | "help";

export const shownDialog = signal<DialogName | undefined>(undefined);

export function openDialog(name: DialogName): void {
  shownDialog.value = name;
}

export function closeDialog(): void {
  shownDialog.value = undefined;
}
