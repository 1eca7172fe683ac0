// Solving the puzzle, and choosing a solution to replay.

import { proxy } from "comlink";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../components/Notice";
import { type Diagnostic, type Solutions, type Tsu, toDiagnostic } from "../engine";
import { useWorker } from "../engine/client";

interface Search {
  puzzle: Tsu;
  /** The fraction that has been searched. It is set only while the search runs. */
  progress?: number;
  solutions?: Solutions;
  error?: Diagnostic;
}

export function Solver({
  puzzle,
  replay,
}: {
  puzzle: Tsu;
  replay(steps: string): void;
}): JSX.Element {
  const worker = useWorker();
  const [search, setSearch] = useState<Search>();
  const { solutions, error } =
    search && isSearchOf(search, puzzle) ? search : ({} as Partial<Search>);
  const isSearching = search?.progress !== undefined;

  const solve = (): void => {
    setSearch({ puzzle, progress: 0 });
    // A report of progress may arrive after the end.
    const onProgress = (progress: number): void =>
      setSearch((search) => (search?.progress === undefined ? search : { ...search, progress }));
    worker
      .call((api) => api.solve(puzzle, proxy(onProgress)))
      .then(
        (solutions) => setSearch({ puzzle, solutions }),
        (thrown) => setSearch({ puzzle, error: toDiagnostic(thrown) }),
      );
  };
  const stop = (): void => {
    worker.stop();
    setSearch(undefined);
  };
  return (
    <>
      <div class="row">
        <button type="button" onClick={isSearching ? stop : solve}>
          {isSearching ? "Stop solving" : "Solve"}
        </button>
        {isSearching && <progress aria-label="Searched" value={search.progress} />}
        <span role="status">{solutions && describeCount(solutions)}</span>
      </div>
      {error && <Notice diagnostic={error} />}
      {solutions?.warnings.map((warning) => (
        <Notice key={warning.message} diagnostic={warning} />
      ))}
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

/** Whether `current` is the puzzle that was searched, perhaps with one of its solutions played. */
function isSearchOf({ puzzle, solutions }: Search, current: Tsu): boolean {
  const isPlayed = solutions?.listed.some(([, steps]) => steps === current.steps);
  return (
    JSON.stringify(puzzle) ===
    JSON.stringify(isPlayed ? { ...current, steps: puzzle.steps } : current)
  );
}

function describeCount({ count, listed }: Solutions): string {
  const part =
    count === String(listed.length) ? "" : `, of which these are the first ${listed.length}`;
  return `${count} ${count === "1" ? "solution" : "solutions"}${part}`;
}
