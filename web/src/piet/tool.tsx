// The Piet program tool.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Cells } from "../board/Cells";
import { filledRows, sizeOf, withLine } from "../board/rows";
import type { ProjectOf } from "../engine";
import { openText, type Tool } from "../shell/tool";
import { Workspace } from "../shell/Workspace";
import type { ToolDocument } from "../storage/document";

function View({ doc }: { doc: ToolDocument<ProjectOf<"piet">> }): JSX.Element {
  const [cursor, setCursor] = useState({ row: 0, col: 0 });
  const { rows } = doc.project;
  const board = (
    <Board
      label="The codels"
      {...{ ...sizeOf(rows), cursor, setCursor }}
      zoomable
      onStroke={({ from, to, gesture }) =>
        doc.edit({ rows: withLine(doc.project.rows, from, to, "l") }, gesture)
      }
    >
      {(view) => <Cells theme="codels" rows={rows} view={view} />}
    </Board>
  );
  return <Workspace board={board} controls={null} result={null} />;
}

export const pietTool: Tool<ProjectOf<"piet">> = {
  title: "Piet program",
  summary: "Paint or compile a Piet program, run it, and debug it.",
  accepts: "ascii-piet, Python or assembly",
  empty: {
    ...{ tool: "piet", rows: filledRows("?", 12, 8), input: "", npiet: false },
    ...{ maxSteps: 100_000_000, breakpoints: [], codelSize: 0, nearest: false },
  },
  examples: [],
  View,
  Help: () => null,
  open: openText,
};
