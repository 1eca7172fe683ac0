// A position in a sequence of scenes, which can play by itself.

import { useEffect, useState } from "preact/hooks";
import { clamp } from "./rows";

/** When scenes are shorter than this, each frame advances by several of them. */
const MIN_FRAME_SECONDS = 1 / 30;

export interface Playback {
  position: number;
  last: number;
  isPlaying: boolean;
  speed: number;
  setSpeed(speed: number): void;
  /** Goes to a position, and pauses there unless `plays`. */
  seek(position: number, plays?: boolean): void;
}

/** Positions run from 0 to `last`, and each lasts `pace` seconds. A start of Infinity is the end. */
export function usePlayback(last: number, pace: number, start = 0): Playback {
  const [state, setState] = useState({ position: start, plays: false });
  const [speed, setSpeed] = useState(1);
  const position = clamp(state.position, 0, last);
  const isPlaying = state.plays && position < last;
  const seek = (position: number, plays = false): void => setState({ position, plays });

  useEffect(() => {
    if (!isPlaying) return;
    const seconds = pace / speed;
    const next = position + Math.ceil(MIN_FRAME_SECONDS / seconds);
    const timer = setTimeout(
      () => (next < last ? seek(next, true) : seek(Number.POSITIVE_INFINITY)),
      1000 * Math.max(seconds, MIN_FRAME_SECONDS),
    );
    return () => clearTimeout(timer);
  }, [state, speed, isPlaying]);
  return { position, last, isPlaying, speed, setSpeed, seek };
}
