// The page: the choice of tool, and each tool's project.

import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { CopyButton } from "../components/controls";
import { Notice } from "../components/Notice";
import { type Diagnostic, toDiagnostic } from "../engine";
import icon from "../icon.svg";
import { createHistory, type History, recordChange } from "../state/history";
import { loadExample, type OpenStatus, type SwitchTo } from "../state/openFile";
import { loadFromSession, projectFromUrl, useShareUrl } from "../state/shareUrl";
import { TOOL_NAMES, TOOLS, type ToolName } from "../tools";
import { ToolView } from "./ToolView";

export function App(): JSX.Element {
  const [tool, setTool] = useState<ToolName>();
  const [histories, setHistories] = useState<Partial<Record<ToolName, History>>>({});
  const [urlError, setUrlError] = useState<Diagnostic>();
  // A file may be opened in one tool and belong to another, which then shows its warnings.
  const [openStatus, setOpenStatus] = useState<OpenStatus>({});
  const history = tool && histories[tool];
  // A damaged URL is not overwritten until the user edits or changes tool, so that it can be fixed.
  const shareUrl = useShareUrl(urlError ? undefined : history?.present);

  const switchTo = useCallback<SwitchTo>((project, status = {}) => {
    setTool(project.tool);
    setOpenStatus(status);
    setHistories((all) => {
      const old = all[project.tool];
      return { ...all, [project.tool]: old ? recordChange(old, project) : createHistory(project) };
    });
  }, []);

  useEffect(() => {
    const openUrl = (): void => {
      try {
        const project = projectFromUrl();
        setUrlError(undefined);
        if (project) switchTo(project);
      } catch (thrown) {
        setUrlError(toDiagnostic(thrown));
      }
      setTool((tool) => tool ?? "chain");
    };
    openUrl();
    addEventListener("hashchange", openUrl);
    return () => removeEventListener("hashchange", openUrl);
  }, [switchTo]);

  useEffect(() => {
    if (!tool || history) return;
    Promise.resolve(loadFromSession(tool) ?? loadExample(tool, 0))
      .catch(() => TOOLS[tool].empty)
      .then((project) => setHistories((all) => ({ [tool]: createHistory(project), ...all })));
  }, [tool, history]);

  const update = (change: (history: History) => History): void => {
    setUrlError(undefined);
    setHistories((all) => {
      const old = tool && all[tool];
      return old ? { ...all, [tool]: change(old) } : all;
    });
  };
  const chooseTool = (name: ToolName): void => {
    setUrlError(undefined);
    setOpenStatus({});
    setTool(name);
  };

  return (
    <>
      <header>
        <h1>
          <img src={icon} alt="" /> gridfall
        </h1>
        <nav aria-label="Tools">
          {TOOL_NAMES.map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === tool}
              onClick={() => chooseTool(name)}
            >
              {TOOLS[name].title}
            </button>
          ))}
        </nav>
        <CopyButton text={shareUrl ?? undefined}>
          {shareUrl === null ? "Too large for a URL" : "Copy share URL"}
        </CopyButton>
      </header>
      <main>
        {urlError && <Notice diagnostic={urlError} />}
        {history && <ToolView key={tool} {...{ history, update, switchTo, openStatus }} />}
      </main>
    </>
  );
}
