// A project with its undo and redo stacks.

import type { Project } from "../engine";

const MAX_UNDO_STEPS = 200;

export interface History {
  past: Project[];
  present: Project;
  future: Project[];
  /** Identifies the gesture, such as a stroke, that made the last change. Its changes undo as one. */
  gesture?: unknown;
}

/** Changes some fields of the project. */
export type Edit<P = Project> = (changes: Partial<P>, gesture?: unknown) => void;

export function createHistory(present: Project): History {
  return { past: [], present, future: [] };
}

export function recordChange(history: History, present: Project, gesture?: unknown): History {
  const isSameGesture = gesture !== undefined && gesture === history.gesture;
  const past = isSameGesture
    ? history.past
    : [...history.past.slice(1 - MAX_UNDO_STEPS), history.present];
  return { past, present, future: [], gesture };
}

export function undo(history: History): History {
  const { past, present, future } = history;
  const last = past.at(-1);
  return last ? { past: past.slice(0, -1), present: last, future: [present, ...future] } : history;
}

export function redo(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [...history.past, history.present], present: next, future } : history;
}
