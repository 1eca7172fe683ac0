// The Piet tool's page: one picture, which is painted, compiled from source, run and debugged.

import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Stroke } from "../board/strokes";
import { Segmented } from "../components";
import type { Diagnostic } from "../engine";
import { isNarrow } from "../shell/layout";
import type { Notice } from "../shell/notices";
import { Workspace } from "../shell/Workspace";
import { useAnalysis } from "./analysis";
import { Guide } from "./Guide";
import { PietBoard } from "./PietBoard";
import { PaintPane, PaintTools } from "./paint/PaintPane";
import { makeItHalt, usePainter } from "./paint/painter";
import type { PietDocument } from "./project";
import { withRemedies } from "./remedies";
import { Breakpoints, toggleBreakpoint } from "./run/Breakpoints";
import { RunButtons, Timeline } from "./run/RunControls";
import { RunResult } from "./run/RunResult";
import { useRunner } from "./run/runner";
import { InputPanel, PicturePanel, RulesPanel, SavePanel } from "./Settings";
import { SourcePane } from "./source/SourcePane";
import { useCompiledSource } from "./source/source";
import { showError } from "./useLatest";

/** The mode decides which pane is shown, and what a click on the picture does. */
const MODES = { paint: "Paint", source: "Source", debug: "Debug" };
type Mode = keyof typeof MODES;

export function PietView({ doc }: { doc: PietDocument }): JSX.Element {
  const { project } = doc;
  const hasSource = project.source !== undefined;
  const [mode, setMode] = useState<Mode>(hasSource ? "source" : "paint");
  const [chosenLine, setChosenLine] = useState<number>();
  const analysis = useAnalysis(project);
  const compiled = useCompiledSource(doc);
  const runner = useRunner(doc, compiled);
  const painter = usePainter(doc, analysis, mode === "paint");
  const runLine = useComputed(() =>
    runner.isAtFullSpeed || runner.isOver ? undefined : runner.state.value?.line,
  ).value;
  useLayoutEffect(() => setChosenLine(undefined), [runLine, project.source?.text]);
  // Opening a file shows the pane that suits it.
  useLayoutEffect(() => {
    if (hasSource) setMode("source");
    else if (mode === "source") setMode("paint");
  }, [hasSource, project.image]);

  const onStroke = (stroke: Stroke): void => {
    const { phase, to } = stroke;
    if (mode === "paint") painter.onStroke(stroke);
    else if (phase !== "start") return;
    else if (mode === "debug") toggleBreakpoint(doc, analysis, to).catch(showError);
    else setChosenLine(compiled.lines?.[to.row * (project.rows[0]?.length ?? 0) + to.col]);
  };
  const halt = (): void => makeItHalt(doc, analysis);
  const toNotice = (diagnostic: Diagnostic): Notice => {
    const notice = withRemedies(diagnostic, (changes) => {
      doc.edit(changes);
      runner.run();
    });
    const offersEnd = diagnostic.code === "never-ends" && !diagnostic.remedies && !compiled.lines;
    if (offersEnd) notice.actions?.push({ label: "Make it halt", run: halt });
    return notice;
  };

  const hasSourceError = mode === "source" && compiled.result?.kind === "error";
  const litLine = chosenLine ?? runLine;
  const { lines } = compiled;
  const pane = (
    <section class={`piet-pane ${mode}`} aria-label="Editor">
      <div class="piet-modes">
        <Segmented<Mode> label="Mode" options={MODES} value={mode} set={setMode} />
        {mode === "paint" && <PaintTools painter={painter} />}
      </div>
      <div class="piet-pane-body">
        {mode === "paint" && <PaintPane painter={painter} />}
        {mode === "source" && (
          <SourcePane
            {...{ doc, compiled, chosenLine, setChosenLine, runLine }}
            onRun={() => {
              runner.reset();
              runner.run();
            }}
          />
        )}
        {mode === "debug" && isNarrow.value && <Timeline runner={runner} />}
        {mode === "debug" && <Breakpoints {...{ doc, analysis, runner }} />}
      </div>
    </section>
  );
  return (
    <Workspace
      class="piet"
      wide
      board={
        <PietBoard
          {...{ project, analysis, runner, onStroke }}
          showsContinuation={mode === "paint"}
          anchor={mode === "paint" && painter.tool !== "select" ? painter.anchor : undefined}
          selection={painter.selection.area}
          lit={mode === "source" && lines && litLine ? { lines, line: litLine } : undefined}
        />
      }
      controls={
        <>
          {isNarrow.value && pane}
          <div class="run-controls">
            <RunButtons
              runner={runner}
              stepsByLine={mode === "source" && lines !== undefined}
              isBlocked={hasSourceError}
              isCompiling={compiled.isCompiling}
            />
            {!isNarrow.value && <Timeline runner={runner} />}
          </div>
        </>
      }
      result={
        <RunResult
          {...{ runner, toNotice }}
          guide={
            <Guide
              {...{ hasSourceError }}
              rows={project.rows}
              summary={analysis.summary}
              isPainted={mode !== "source" && !lines}
              onMakeItHalt={halt}
            />
          }
        />
      }
    >
      {!isNarrow.value && pane}
      <InputPanel doc={doc} />
      <SavePanel {...{ doc, analysis }} />
      <PicturePanel doc={doc} />
      <RulesPanel doc={doc} />
    </Workspace>
  );
}
