// The work on a picture that does not run it: analysing, recolouring and exporting.

import { expose } from "comlink";
import {
  type Area,
  addEnd,
  type CellIndex,
  exportAsciiPiet,
  exportPng,
  initSync,
  needsMargin,
  PictureAnalysis,
  type PictureSummary,
  type Program,
  recolor,
} from "../engine";

let analysis: PictureAnalysis | undefined;

const api = {
  start: (module: WebAssembly.Module): void => void initSync({ module }),
  addEnd,
  recolor,
  exportPng,
  exportAsciiPiet,
  needsMargin,

  /** The calls below are about the picture that was analysed last. */
  analyze(program: Program): PictureSummary {
    analysis?.free();
    analysis = undefined;
    analysis = new PictureAnalysis(program);
    return analysis.summary();
  },
  marks: (area: Area) => analysis?.marks(area),
  blocksAt: (cells: CellIndex[]) => cells.map((cell) => analysis?.blockAt(cell)),
  breakpointWarnings: (cells: CellIndex[]) =>
    cells.map((cell) => analysis?.breakpointWarning(cell)),
};

export type PictureApi = typeof api;

expose(api);
