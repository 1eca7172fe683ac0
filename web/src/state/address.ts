// The project in the URL's fragment. docs/playground.md gives the format.

import { useEffect, useState } from "preact/hooks";
import { faultOf, type Project, unpack } from "../engine";
import { useHelper } from "../engine/helper";

const PREFIX = "#v1.";
/** Browsers refuse to change the address many times a second. */
const SETTLING_TIME = 150;

/** The project in the address, if there is one. Throws if the link is damaged. */
export function projectInAddress(): Project | undefined {
  const fragment = location.hash;
  if (fragment === "") return undefined;
  try {
    if (fragment.startsWith(PREFIX)) return unpack(fragment.slice(PREFIX.length));
  } catch (thrown) {
    throw new Error(`This link is damaged: ${faultOf(thrown).message}.`);
  }
  const isNewer = /^#v\d+\./.test(fragment);
  throw new Error(`This link ${isNewer ? "is from a newer playground" : "is damaged"}.`);
}

/** Keeps `project` in the address. Gives that link, `null` if it is too large, or nothing yet. */
export function useLink(project: Project | undefined): string | null | undefined {
  const helper = useHelper();
  const [packed, setPacked] = useState<{ project: Project; link: string | null }>();
  useEffect(() => {
    if (!project) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const data = await helper.begin((tasks) => tasks.pack(project));
      if (!isCurrent) return;
      history.replaceState(null, "", data ? PREFIX + data : location.pathname + location.search);
      keepInTab(project.tool, data);
      setPacked({ project, link: data ? location.href : null });
    }, SETTLING_TIME);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [project, helper]);
  return packed?.project === project ? packed?.link : undefined;
}

/** The address holds one project, so the tab keeps each tool's too, to survive a reload. */
function keepInTab(tool: string, data = ""): void {
  try {
    sessionStorage.setItem(PREFIX + tool, data);
  } catch {
    // Storage may be full or turned off.
  }
}

export function projectInTab(tool: string): Project | undefined {
  try {
    return unpack(sessionStorage.getItem(PREFIX + tool) ?? "");
  } catch {
    return undefined;
  }
}
