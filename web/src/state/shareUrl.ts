// The project in the URL's fragment, and in the tab's storage. docs/playground.md gives the format.

import { useEffect, useState } from "preact/hooks";
import { type Project, toDiagnostic, unpack } from "../engine";
import { useWorker } from "../engine/client";

const PREFIX = "#v1.";
/** Browsers refuse to change the URL many times a second. */
const DEBOUNCE_MS = 150;

/** The project in the page's URL, if there is one. Throws if the URL is damaged. */
export function projectFromUrl(): Project | undefined {
  const fragment = location.hash;
  if (fragment === "") return undefined;
  try {
    if (fragment.startsWith(PREFIX)) return unpack(fragment.slice(PREFIX.length));
  } catch (thrown) {
    throw new Error(`This share URL is damaged: ${toDiagnostic(thrown).message}.`);
  }
  const isNewer = /^#v\d+\./.test(fragment);
  throw new Error(`This share URL ${isNewer ? "is from a newer playground" : "is damaged"}.`);
}

/**
 * Keeps `project` in the page's URL, and returns that URL. Returns `null` if the project is too
 * large for one, and `undefined` while it is being encoded.
 */
export function useShareUrl(project: Project | undefined): string | null | undefined {
  const worker = useWorker();
  const [encoded, setEncoded] = useState<{ project: Project; url: string | null }>();
  useEffect(() => {
    if (!project) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const data = await worker.call((api) => api.pack(project));
      if (!isCurrent) return;
      history.replaceState(null, "", data ? PREFIX + data : location.pathname + location.search);
      saveToSession(project.tool, data);
      setEncoded({ project, url: data ? location.href : null });
    }, DEBOUNCE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [project, worker]);
  return encoded?.project === project ? encoded?.url : undefined;
}

/** The URL holds only the current tool's project. Storing each one lets the rest survive a reload. */
function saveToSession(tool: string, data = ""): void {
  try {
    sessionStorage.setItem(PREFIX + tool, data);
  } catch {
    // Storage may be full or turned off.
  }
}

export function loadFromSession(tool: string): Project | undefined {
  try {
    return unpack(sessionStorage.getItem(PREFIX + tool) ?? "");
  } catch {
    return undefined;
  }
}
