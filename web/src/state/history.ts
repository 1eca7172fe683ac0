// A project with its undo and redo.

import type { Project } from "../engine";

const MOST_UNDOS = 200;

export interface History {
  past: Project[];
  present: Project;
  future: Project[];
  /** What made the present. Changes by one gesture, such as a stroke, are undone together. */
  gesture?: unknown;
}

/** Changes some fields of the project. */
export type Edit<P = Project> = (changes: Partial<P>, gesture?: unknown) => void;

export function begun(present: Project): History {
  return { past: [], present, future: [] };
}

export function changed(history: History, present: Project, gesture?: unknown): History {
  const goesOn = gesture !== undefined && gesture === history.gesture;
  const past = goesOn ? history.past : [...history.past.slice(1 - MOST_UNDOS), history.present];
  return { past, present, future: [], gesture };
}

export function undone(history: History): History {
  const { past, present, future } = history;
  const last = past.at(-1);
  return last ? { past: past.slice(0, -1), present: last, future: [present, ...future] } : history;
}

export function redone(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [...history.past, history.present], present: next, future } : history;
}
