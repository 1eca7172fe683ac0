// A Piet program's input and settings, and its export.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Checkbox, NumberInput, Select, TextArea } from "../components/controls";
import { Notice } from "../components/Notice";
import { type Diagnostic, type Program, toDiagnostic } from "../engine";
import { useWorker } from "../engine/client";
import type { Edit } from "../state/history";
import type { ProjectOf } from "../tools";

export function PietPanel(props: { project: ProjectOf<"piet">; edit: Edit<Program> }): JSX.Element {
  const { project, edit } = props;
  const worker = useWorker();
  const [scale, setScale] = useState(10);
  const [error, setError] = useState<Diagnostic>();

  const save = (name: string, scale?: number): void => {
    setError(undefined);
    worker
      .call((api) => api.exportProgram(project, scale))
      .then(
        (bytes) => download(name, bytes),
        (thrown) => setError(toDiagnostic(thrown)),
      );
  };
  return (
    <>
      <TextArea
        label="Input"
        hint="What the program reads"
        value={project.input}
        set={(input) => edit({ input }, "input")}
      />
      <div class="row">
        <NumberInput
          label="Step limit"
          min={0}
          max={4e9}
          value={project.maxSteps}
          set={(maxSteps) => edit({ maxSteps })}
        />
        <Checkbox label="npiet's dialect" value={project.npiet} set={(npiet) => edit({ npiet })} />
      </div>
      <div class="row">
        <Select
          label="White"
          options={{ slide: "is slid across", block: "is a block" }}
          value={project.white ?? "slide"}
          set={(white) => edit({ white })}
        />
        <Select
          label="A read past the end"
          options={{ skip: "is skipped", "minus-one": "pushes −1", halt: "ends the program" }}
          value={project.eof ?? "skip"}
          set={(eof) => edit({ eof })}
        />
        <Checkbox
          label="The Perl interpreter's DP bug"
          value={project.dpBug ?? false}
          set={(dpBug) => edit({ dpBug })}
        />
      </div>
      <h3>Opening an image</h3>
      <TextArea
        label="Codel size"
        hint="Detected, or such as 10, 7.5 or 10x5"
        value={project.exactCodelSize ?? String(project.codelSize || "")}
        set={(text) =>
          edit({ codelSize: 0, exactCodelSize: text.trim() || undefined }, "codel size")
        }
      />
      <div class="row">
        <Checkbox
          label="Use the nearest Piet colours"
          value={project.nearest}
          set={(nearest) => edit({ nearest })}
        />
        <Checkbox
          label="Count transparent pixels as white"
          value={project.transparentAsWhite ?? false}
          set={(transparentAsWhite) => edit({ transparentAsWhite })}
        />
      </div>
      <h3>Export</h3>
      <div class="row">
        <NumberInput label="Pixels per codel" min={1} max={200} value={scale} set={setScale} />
        <button type="button" onClick={() => save("program.png", scale)}>
          Save PNG
        </button>
        <button type="button" onClick={() => save("program.txt")}>
          Save ascii-piet
        </button>
      </div>
      {error && <Notice diagnostic={error} />}
    </>
  );
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
