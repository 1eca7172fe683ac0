// The page: the choice of tool, and each tool's project.

import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { type Fault, faultOf, type Project } from "../engine";
import icon from "../icon.svg";
import { projectInAddress, projectInTab, useLink } from "../state/address";
import { begun, changed, type History } from "../state/history";
import { TOOL_NAMES, TOOLS, type ToolName } from "../tools";
import { CopyButton } from "./controls";
import { Notice } from "./Notice";
import { openExample } from "./Source";
import { Workbench } from "./Workbench";

export function App(): JSX.Element {
  const [tool, setTool] = useState<ToolName>();
  const [histories, setHistories] = useState<Partial<Record<ToolName, History>>>({});
  const [damage, setDamage] = useState<Fault>();
  const history = tool && histories[tool];
  // A damaged link stays in the address until the user moves on, so that it can be mended.
  const link = useLink(damage ? undefined : history?.present);

  const show = useCallback((project: Project) => {
    setTool(project.tool);
    setHistories((all) => {
      const old = all[project.tool];
      return { ...all, [project.tool]: old ? changed(old, project) : begun(project) };
    });
  }, []);

  useEffect(() => {
    const follow = (): void => {
      try {
        const project = projectInAddress();
        setDamage(undefined);
        if (project) show(project);
      } catch (thrown) {
        setDamage(faultOf(thrown));
      }
      setTool((tool) => tool ?? "chain");
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [show]);

  useEffect(() => {
    if (!tool || history) return;
    Promise.resolve(projectInTab(tool) ?? openExample(tool, 0))
      .catch(() => TOOLS[tool].empty)
      .then((project) => setHistories((all) => ({ [tool]: begun(project), ...all })));
  }, [tool, history]);

  const update = (change: (history: History) => History): void => {
    setDamage(undefined);
    setHistories((all) => {
      const old = tool && all[tool];
      return old ? { ...all, [tool]: change(old) } : all;
    });
  };
  const choose = (name: ToolName): void => {
    setDamage(undefined);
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
              onClick={() => choose(name)}
            >
              {TOOLS[name].title}
            </button>
          ))}
        </nav>
        <CopyButton text={link ?? undefined}>
          {link === null ? "Too large for a link" : "Copy link"}
        </CopyButton>
      </header>
      <main>
        {damage && <Notice fault={damage} />}
        {history && <Workbench key={tool} history={history} update={update} show={show} />}
      </main>
    </>
  );
}
