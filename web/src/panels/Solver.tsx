// Solving the puzzle, and choosing a solution to replay.

import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Fault, faultOf, type Solutions, type Tsu } from "../engine";
import { useHelper } from "../engine/helper";
import { Notice } from "../ui/Notice";

interface Search {
  puzzle: Tsu;
  /** How much is done, while it goes on. */
  share?: number;
  solutions?: Solutions;
  fault?: Fault;
}

export function Solver({
  puzzle,
  replay,
}: {
  puzzle: Tsu;
  replay(steps: string): void;
}): JSX.Element {
  const helper = useHelper();
  const [search, setSearch] = useState<Search>();
  const { solutions, fault } = search && isAbout(search, puzzle) ? search : ({} as Partial<Search>);
  const isSearching = search?.share !== undefined;

  const solve = (): void => {
    setSearch({ puzzle, share: 0 });
    // A report of progress may arrive after the end.
    const tell = (share: number): void =>
      setSearch((search) => (search?.share === undefined ? search : { ...search, share }));
    helper
      .begin((tasks) => tasks.solve(puzzle, proxy(tell)))
      .then(
        (solutions) => setSearch({ puzzle, solutions }),
        (thrown) => setSearch({ puzzle, fault: faultOf(thrown) }),
      );
  };
  const stop = (): void => {
    helper.stop();
    setSearch(undefined);
  };
  return (
    <>
      <div class="row">
        <button type="button" onClick={isSearching ? stop : solve}>
          {isSearching ? "Stop solving" : "Solve"}
        </button>
        {isSearching && <progress aria-label="Searched" value={search.share} />}
        <span role="status">{solutions && tally(solutions)}</span>
      </div>
      {fault && <Notice fault={fault} />}
      {solutions && (
        <fieldset class="row solutions" aria-label="Solutions">
          {solutions.listed.map(([text, steps]) => (
            <button
              type="button"
              key={text}
              aria-pressed={steps === puzzle.steps}
              onClick={() => replay(steps)}
            >
              {text}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** Whether `now` is the puzzle that was searched, perhaps with one of its solutions played. */
function isAbout({ puzzle, solutions }: Search, now: Tsu): boolean {
  const isPlayed = solutions?.listed.some(([, steps]) => steps === now.steps);
  return (
    JSON.stringify(puzzle) === JSON.stringify(isPlayed ? { ...now, steps: puzzle.steps } : now)
  );
}

function tally({ count, listed }: Solutions): string {
  const part =
    count === String(listed.length) ? "" : `, of which these are the first ${listed.length}`;
  return `${count} ${count === "1" ? "solution" : "solutions"}${part}`;
}
