// A Piet program's input and settings, and its export.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Fault, faultOf, type Program } from "../engine";
import { useHelper } from "../engine/helper";
import type { Edit } from "../state/history";
import type { ProjectOf } from "../tools";
import { Check, Count, Text } from "../ui/controls";
import { Notice } from "../ui/Notice";

export function PietPanel(props: { project: ProjectOf<"piet">; edit: Edit<Program> }): JSX.Element {
  const { project, edit } = props;
  const helper = useHelper();
  const [scale, setScale] = useState(10);
  const [fault, setFault] = useState<Fault>();

  const save = (name: string, scale?: number): void => {
    setFault(undefined);
    helper
      .begin((tasks) => tasks.exportProgram(project, scale))
      .then(
        (bytes) => download(name, bytes),
        (thrown) => setFault(faultOf(thrown)),
      );
  };
  return (
    <>
      <Text
        label="Input"
        hint="What the program reads"
        value={project.input}
        set={(input) => edit({ input }, "input")}
      />
      <div class="row">
        <Count
          label="Step limit"
          min={0}
          max={4e9}
          value={project.maxSteps}
          set={(maxSteps) => edit({ maxSteps })}
        />
        <Check label="npiet's dialect" value={project.npiet} set={(npiet) => edit({ npiet })} />
      </div>
      <h3>Opening an image</h3>
      <div class="row">
        <Count
          label="Codel size (0 finds it)"
          min={0}
          max={999}
          value={project.codelSize}
          set={(codelSize) => edit({ codelSize })}
        />
        <Check
          label="Take the nearest colours"
          value={project.nearest}
          set={(nearest) => edit({ nearest })}
        />
      </div>
      <h3>Export</h3>
      <div class="row">
        <Count label="Pixels a codel" min={1} max={200} value={scale} set={setScale} />
        <button type="button" onClick={() => save("program.png", scale)}>
          Save PNG
        </button>
        <button type="button" onClick={() => save("program.txt")}>
          Save ascii-piet
        </button>
      </div>
      {fault && <Notice fault={fault} />}
    </>
  );
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
