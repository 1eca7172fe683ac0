// The share URL of the current project.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CopyButton, Dialog, NoticeView, TaskProgress } from "../components";
import type { Project } from "../engine";
import { createEngineWorker, useWorker } from "../engine/client";
import type { EngineApi } from "../engine/engine.worker";
import { useTask } from "../engine/task";
import { closeDialog } from "./dialogs";
import { shareUrl } from "./shareUrl";
import type { Tool } from "./tool";

export function ShareDialog(props: { tool: Tool<Project>; project: Project }): JSX.Element {
  const { tool, project } = props;
  const task = useTask<EngineApi, string | null>(useWorker(createEngineWorker));
  useEffect(() => {
    task.run(async (api) => (await api.pack(tool.toShared?.(project) ?? project)) ?? null);
  }, [project]);
  const url = task.result ? shareUrl(task.result) : undefined;
  return (
    <Dialog title="Share" onClose={closeDialog}>
      <p class="muted">The URL itself holds the work, as it is now. Nothing is uploaded.</p>
      {task.result === null ? (
        <p role="status">This is too large for a URL. Save it as a file to pass it on.</p>
      ) : (
        <div class="row share-url">
          <input
            aria-label="Share URL"
            readOnly
            value={url ?? ""}
            onClick={(event) => event.currentTarget.select()}
          />
          <CopyButton label="Copy URL" primary text={url} />
        </div>
      )}
      <TaskProgress label="Making the URL" task={task} />
      {task.error && <NoticeView notice={task.error} />}
      {tool.ShareOptions && <tool.ShareOptions project={project} />}
    </Dialog>
  );
}
