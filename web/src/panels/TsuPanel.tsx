// A game's steps and goal, and its share URLs for other sites.

import type { JSX } from "preact";
import { Checkbox, CopyButton, TextArea } from "../components/controls";
import { type SiteUrl, siteLinks, type Tsu } from "../engine";
import type { Edit } from "../state/history";
import type { ProjectOf } from "../tools";
import { Solver } from "./Solver";

interface Props {
  project: ProjectOf<"tsu">;
  edit: Edit<Tsu>;
  replay(steps: string): void;
}

export function TsuPanel({ project, edit, replay }: Props): JSX.Element {
  return (
    <>
      <TextArea
        label="Steps"
        hint="RG:34 O010001 BY"
        value={project.steps}
        set={(steps) => edit({ steps }, "steps")}
      />
      <TextArea
        label="Goal"
        hint="chain>=3, or clear:all"
        value={project.goal}
        set={(goal) => edit({ goal }, "goal")}
      />
      <Checkbox
        label="A pop in row 12 clears garbage in row 13"
        value={project.clearHiddenGarbage}
        set={(clearHiddenGarbage) => edit({ clearHiddenGarbage })}
      />
      <Solver puzzle={project} replay={replay} />
      <details>
        <summary>Share URLs for other sites</summary>
        {shareUrlsFor(project).map(({ site, text, exists }) => (
          <div class="row site" key={site}>
            <CopyButton text={exists ? text : undefined}>Copy for {site}</CopyButton>
            <span class="muted">{text}</span>
          </div>
        ))}
      </details>
    </>
  );
}

function shareUrlsFor(game: Tsu): SiteUrl[] {
  try {
    return siteLinks(game);
  } catch {
    // The game is invalid, and the result of its run already says why.
    return [];
  }
}
