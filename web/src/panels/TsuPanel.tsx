// A game's steps and goal, and its links to other sites.

import type { JSX } from "preact";
import { type SiteLink, siteLinks, type Tsu } from "../engine";
import type { Edit } from "../state/history";
import type { ProjectOf } from "../tools";
import { Check, CopyButton, Text } from "../ui/controls";
import { Solver } from "./Solver";

interface Props {
  project: ProjectOf<"tsu">;
  edit: Edit<Tsu>;
  replay(steps: string): void;
}

export function TsuPanel({ project, edit, replay }: Props): JSX.Element {
  return (
    <>
      <Text
        label="Steps"
        hint="RG:34 O010001 BY"
        value={project.steps}
        set={(steps) => edit({ steps }, "steps")}
      />
      <Text
        label="Goal"
        hint="chain>=3, or clear:all"
        value={project.goal}
        set={(goal) => edit({ goal }, "goal")}
      />
      <Check
        label="A pop in row 12 clears garbage in row 13"
        value={project.clearHiddenGarbage}
        set={(clearHiddenGarbage) => edit({ clearHiddenGarbage })}
      />
      <Solver puzzle={project} replay={replay} />
      <details>
        <summary>Links for other sites</summary>
        {linksTo(project).map(({ site, text, exists }) => (
          <div class="row site" key={site}>
            <CopyButton text={exists ? text : undefined}>Copy for {site}</CopyButton>
            <span class="faint">{text}</span>
          </div>
        ))}
      </details>
    </>
  );
}

function linksTo(game: Tsu): SiteLink[] {
  try {
    return siteLinks(game);
  } catch {
    // The run tells what is wrong with it.
    return [];
  }
}
