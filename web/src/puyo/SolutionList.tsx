// A puzzle's solutions, each of which can be watched.

import { Play as PlayIcon } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../components";
import type { Play } from "./play";
import type { Solutions } from "./search";

export function countSolutions({ count }: Solutions): string {
  if (count === "0") return "No solution";
  return count === "1" ? "One solution" : `${BigInt(count).toLocaleString("en")} solutions`;
}

export function SolutionList(props: { solutions: Solutions; play: Play }): JSX.Element {
  const { solutions, play } = props;
  const { listed, count } = solutions;
  return (
    <>
      <div class="row solution-list">
        {listed.map((steps, index) => (
          <Button
            key={steps}
            icon={PlayIcon}
            label={`Solution ${index + 1}`}
            pressed={steps === play.watched}
            onClick={() => play.watch(steps)}
          />
        ))}
      </div>
      {BigInt(count) > listed.length && <p class="muted">Only {listed.length} are listed.</p>}
    </>
  );
}
