// What to do next, for a program that has not been run yet.

import { Flag } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../components";
import type { PictureSummary } from "../engine";
import { BLACK } from "./project";

interface Props {
  rows: string[];
  summary: PictureSummary | undefined;
  /** Whether the source text has an error, so that there is no picture of it to run. */
  hasSourceError: boolean;
  /** Whether the program is being painted, and not compiled. */
  isPainted: boolean;
  onMakeItHalt(): void;
}

function advice({
  rows,
  summary,
  hasSourceError,
  isPainted,
}: Props): [title: string, text: string] {
  if (hasSourceError) return ["The source has an error", "Mend it, and the picture will follow."];
  if (!isPainted && !summary?.start)
    return ["Write a program", "It is compiled as you type. Help lists what you can use."];
  if (!isPainted || !summary || (summary.start && summary.canEnd)) {
    return ["Ready", "Run it, or follow the pointer with Step."];
  }
  if (!summary.start) {
    return rows[0]?.startsWith(BLACK)
      ? ["It halts at once", "The pointer starts at the top left, and that codel is black."]
      : ["Start at the top left", "Paint a few codels there. Their number is what push pushes."];
  }
  if (summary.commandCount === 0) {
    return [
      "Add a command",
      "Choose one in the palette, such as push, and paint the dashed codel.",
    ];
  }
  return ["It never halts yet", "Add more commands, such as out(number), or end it here."];
}

export function Guide(props: Props): JSX.Element {
  const { summary, isPainted, onMakeItHalt } = props;
  const [title, text] = advice(props);
  const offersEnd = summary && !summary.canEnd && summary.commandCount > 0 && isPainted;
  return (
    <div class="guide">
      <div class="run-status">
        <strong role="status">{title}</strong>
        <p class="muted">{text}</p>
      </div>
      {offersEnd && <Button icon={Flag} label="Make it halt" onClick={onMakeItHalt} />}
    </div>
  );
}
