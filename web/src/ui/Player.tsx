// A run's film: play, pause, step, go back and scrub.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Report, Scene } from "../engine";
import { clamp } from "../state/rows";
import type { Running } from "../state/run";
import { Board } from "./Board";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** The seconds of the quickest frame. A faster film passes several scenes in each. */
const FRAME = 1 / 30;

/** The scene from which the next run is to be played. */
export interface Cue {
  current: number | undefined;
}

interface Props {
  report: Report;
  sceneAt: Running["scene"];
  cue: Cue;
}

export function Player({ report, sceneAt, cue }: Props): JSX.Element {
  const last = report.scenes - 1;
  const [place, setPlace] = useState({ report, index: last, isPlaying: false, isNew: true });
  if (place.report !== report || place.isNew) {
    const [from, isPlaying] = [cue.current ?? report.pauses[0] ?? last, cue.current !== undefined];
    cue.current = undefined;
    setPlace({ report, index: Math.min(from, last), isPlaying, isNew: false });
  }
  const { index } = place;
  const isPlaying = place.isPlaying && index < last;
  const [speed, setSpeed] = useState(1);
  const scene = useScene(place.report, index, sceneAt);

  const go = (to: number, isPlaying = false): void =>
    setPlace({ ...place, index: clamp(to, 0, last), isPlaying });
  const nextPause = report.pauses.find((pause) => pause > index);

  useEffect(() => {
    if (!isPlaying) return;
    const seconds = report.pace / speed;
    const next = Math.min(index + Math.ceil(FRAME / seconds), nextPause ?? last);
    const timer = setTimeout(() => go(next, next !== nextPause), 1000 * Math.max(seconds, FRAME));
    return () => clearTimeout(timer);
  }, [place, speed]);

  const button = (label: string, icon: string, act: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={label} onClick={act}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <>
      {scene && <SceneView scene={scene} isQuiet={isPlaying} />}
      <div class="row transport">
        {button("Go to the start", "M3 3h2v10H3zM13 3v10L6 8z", () => go(0))}
        {button("Step back", "M10 3 5 8l5 5 1.4-1.4L7.800 8l3.600-3.600z", () => go(index - 1))}
        {isPlaying
          ? button("Pause", "M4 3h3v10H4zM9 3h3v10H9z", () => go(index))
          : button("Play", "M4 2v12l10-6z", () => go(index < last ? index : 0, true))}
        {button("Step forward", "m6 3 5 5-5 5-1.400-1.400L8.200 8 4.600 4.400z", () =>
          go(index + 1),
        )}
        {button("Go to the end", "M11 3h2v10h-2zM3 3v10l7-5z", () => go(last))}
        {report.pauses.length > 0 && (
          <button type="button" onClick={() => go(nextPause ?? report.pauses[0] ?? 0)}>
            Next breakpoint
          </button>
        )}
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
        <input
          type="range"
          aria-label="Moment"
          max={last}
          value={index}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
      </div>
    </>
  );
}

/** The scene at `index`, or the last one to arrive. Only one is asked for at a time. */
function useScene(report: Report, index: number, sceneAt: Props["sceneAt"]): Scene | undefined {
  const [shown, setShown] = useState<{ report: Report; index: number; scene?: Scene }>();
  const awaited = useRef<Report | undefined>(undefined);
  useEffect(() => {
    if (awaited.current === report || (shown?.report === report && shown.index === index)) return;
    awaited.current = report;
    sceneAt(index).then((scene) => {
      if (awaited.current !== report) return;
      awaited.current = undefined;
      setShown({ report, index, scene });
    });
  }, [report, index, shown, sceneAt]);
  return shown?.scene;
}

function SceneView({ scene, isQuiet }: { scene: Scene; isQuiet: boolean }): JSX.Element {
  return (
    <figure class="scene">
      <figcaption aria-live={isQuiet ? "off" : "polite"}>{scene.caption}</figcaption>
      <div class="boards">
        {scene.pictures.map((picture, index) => (
          <Board key={index > 0} picture={picture} title={picture.title} />
        ))}
        <dl>
          {scene.facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      {scene.notes.length > 0 && <p class="faint">{scene.notes.join(" ")}</p>}
    </figure>
  );
}
