// A run's animation: play, pause, step, go back and scrub.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../components/Board";
import type { Report, SceneDrawing } from "../engine";
import { clamp } from "../state/rows";
import type { RunState } from "../state/run";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** When scenes are shorter than this, each frame advances by several of them. */
const MIN_FRAME_SECONDS = 1 / 30;

/**
 * The scene from which the next run plays by itself. If it is unset, the run is shown paused at its
 * first breakpoint or at its end.
 */
export interface AutoplayRef {
  current: number | undefined;
}

interface Props {
  report: Report;
  sceneAt: RunState["scene"];
  autoplayFrom: AutoplayRef;
}

export function Player({ report, sceneAt, autoplayFrom }: Props): JSX.Element {
  const last = report.scenes - 1;
  const [playback, setPlayback] = useState({ report, index: last, isPlaying: false, isNew: true });
  if (playback.report !== report || playback.isNew) {
    const [from, isPlaying] = [
      autoplayFrom.current ?? report.pauses[0] ?? last,
      autoplayFrom.current !== undefined,
    ];
    autoplayFrom.current = undefined;
    setPlayback({ report, index: Math.min(from, last), isPlaying, isNew: false });
  }
  const { index } = playback;
  const isPlaying = playback.isPlaying && index < last;
  const [speed, setSpeed] = useState(1);
  const scene = useScene(playback.report, index, sceneAt);

  const seek = (to: number, isPlaying = false): void =>
    setPlayback({ ...playback, index: clamp(to, 0, last), isPlaying });
  const nextPause = report.pauses.find((pause) => pause > index);

  useEffect(() => {
    if (!isPlaying) return;
    const seconds = report.pace / speed;
    const next = Math.min(index + Math.ceil(MIN_FRAME_SECONDS / seconds), nextPause ?? last);
    const timer = setTimeout(
      () => seek(next, next !== nextPause),
      1000 * Math.max(seconds, MIN_FRAME_SECONDS),
    );
    return () => clearTimeout(timer);
  }, [playback, speed]);

  const button = (label: string, icon: string, onClick: () => void): JSX.Element => (
    <button type="button" aria-label={label} title={label} onClick={onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <>
      {scene && <SceneView scene={scene} isPlaying={isPlaying} />}
      <div class="row playback">
        {button("Go to the start", "M3 3h2v10H3zM13 3v10L6 8z", () => seek(0))}
        {button("Step back", "M10 3 5 8l5 5 1.4-1.4L7.800 8l3.600-3.600z", () => seek(index - 1))}
        {isPlaying
          ? button("Pause", "M4 3h3v10H4zM9 3h3v10H9z", () => seek(index))
          : button("Play", "M4 2v12l10-6z", () => seek(index < last ? index : 0, true))}
        {button("Step forward", "m6 3 5 5-5 5-1.400-1.400L8.200 8 4.600 4.400z", () =>
          seek(index + 1),
        )}
        {button("Go to the end", "M11 3h2v10h-2zM3 3v10l7-5z", () => seek(last))}
        {report.pauses.length > 0 && (
          <button type="button" onClick={() => seek(nextPause ?? report.pauses[0] ?? 0)}>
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
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
    </>
  );
}

/** The scene at `index`, or the previous one until it arrives. Only one request is pending at a time. */
function useScene(
  report: Report,
  index: number,
  sceneAt: Props["sceneAt"],
): SceneDrawing | undefined {
  const [shown, setShown] = useState<{ report: Report; index: number; scene?: SceneDrawing }>();
  const pendingFor = useRef<Report | undefined>(undefined);
  useEffect(() => {
    if (pendingFor.current === report || (shown?.report === report && shown.index === index))
      return;
    pendingFor.current = report;
    sceneAt(index).then((scene) => {
      if (pendingFor.current !== report) return;
      pendingFor.current = undefined;
      setShown({ report, index, scene });
    });
  }, [report, index, shown, sceneAt]);
  return shown?.scene;
}

function SceneView({ scene, isPlaying }: { scene: SceneDrawing; isPlaying: boolean }): JSX.Element {
  return (
    <figure class="scene">
      <figcaption aria-live={isPlaying ? "off" : "polite"}>{scene.caption}</figcaption>
      <div class="boards">
        {scene.pictures.map((drawing, index) => (
          <Board key={index > 0} drawing={drawing} title={drawing.title} />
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
      {scene.notes.length > 0 && <p class="muted">{scene.notes.join(" ")}</p>}
    </figure>
  );
}
