// The five tools, with an empty project and some examples for each.

import cave from "../../examples/meteor/cave.txt?url";
import crater from "../../examples/meteor/crater.txt?url";
import factorial from "../../examples/piet/factorial.txt?url";
import fibonacci from "../../examples/piet/fibonacci.png?url";
import hello from "../../examples/piet/hello.png?url";
import walk from "../../examples/piet/walk.txt?url";
import winding from "../../examples/piet/winding.txt?url";
import chain from "../../examples/puyo/chain.txt?url";
import game from "../../examples/puyo/game.txt?url";
import longest from "../../examples/puyo/longest.txt?url";
import puzzle from "../../examples/puyo/puzzle.txt?url";
import type { Project } from "./engine";

export type ToolName = Project["tool"];
export type ProjectOf<Name extends ToolName> = Extract<Project, { tool: Name }>;

interface Tool {
  title: string;
  purpose: string;
  /** What can be opened or pasted, in words. */
  acceptedInput: string;
  empty: Project;
  examples: [name: string, fileUrl: string, input?: string][];
}

function filled(symbol: string, width: number, height: number): string[] {
  return Array.from({ length: height }, () => symbol.repeat(width));
}

export const TOOLS: Record<ToolName, Tool> = {
  walk: {
    title: "Piet walk",
    purpose: "Follow the pointer from block to block (Baekjoon 15949).",
    acceptedInput: "Rows of letters, in which X is black",
    empty: { tool: "walk", rows: filled("A", 8, 8) },
    examples: [
      ["A short walk", walk],
      ["A winding walk", winding],
    ],
  },
  piet: {
    title: "Piet program",
    purpose: "Paint a real Piet program, run it, and step through it.",
    acceptedInput: "ascii-piet, or a PNG, GIF, BMP, PPM, WebP or TIFF image",
    empty: {
      tool: "piet",
      rows: filled("?", 12, 8),
      input: "",
      npiet: false,
      maxSteps: 100_000_000,
      breakpoints: [],
      codelSize: 0,
      nearest: false,
      // These are listed so that opening an example resets them.
      exactCodelSize: undefined,
      transparentAsWhite: undefined,
      white: undefined,
      dpBug: undefined,
      eof: undefined,
    },
    examples: [
      ["Hello", hello],
      ["Factorial", factorial, "25"],
      ["Fibonacci", fibonacci],
    ],
  },
  chain: {
    title: "Puyo chain",
    purpose: "Count the links of a field's chain (Baekjoon 11559).",
    acceptedInput: "Rows of letters, with . for an empty cell",
    empty: { tool: "chain", rows: filled(".", 6, 12), minGroup: 4, settle: false },
    examples: [
      ["A short chain", chain],
      ["Eighteen links", longest],
    ],
  },
  tsu: {
    title: "Puyo Tsu",
    purpose: "Play pairs, score each link, and solve puzzles.",
    acceptedInput: "A share URL, or a field in letters or emoji",
    empty: {
      tool: "tsu",
      rows: filled(".", 6, 13),
      steps: "",
      goal: "",
      clearHiddenGarbage: false,
    },
    examples: [
      ["A game", game],
      ["A puzzle", puzzle],
    ],
  },
  meteor: {
    title: "Meteor",
    purpose: "Drop a rigid body onto terrain (Baekjoon 10703).",
    acceptedInput: "Rows of X (meteor), # (ground) and . (air)",
    empty: { tool: "meteor", rows: [...filled(".", 14, 11), "#".repeat(14)] },
    examples: [
      ["A crater", crater],
      ["A cave", cave],
    ],
  },
};

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];
