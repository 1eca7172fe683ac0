// Opening a picture or a source text, and reading an opened image again with other settings.

import type { Program } from "../engine";
import type { EngineWorker } from "../engine/client";
import { showNotices } from "../shell/notices";
import type { OpenContext, Opened } from "../shell/tool";
import { EMPTY_PROJECT, type PietDocument, type PietProject, programOf } from "./project";
import { withRemedies } from "./remedies";
import { showError } from "./useLatest";

/** A file starts with default settings, because those of the last one would make it run wrongly. */
export async function openProgram(
  file: File,
  context: OpenContext<PietProject>,
): Promise<Opened<PietProject>> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const source = await context.worker.call((api) => api.openSource(bytes, file.name));
  if (source) return { project: { ...EMPTY_PROJECT, source }, notices: [] };
  return readPicture(EMPTY_PROJECT, bytes, context);
}

/** Reads the project's image again with changed settings. This can be undone. */
export function readImageAgain(
  doc: PietDocument,
  worker: EngineWorker,
  changes: Partial<Program>,
): void {
  const { image } = doc.project;
  if (!image) return;
  const project = { ...doc.project, ...changes, breakpoints: [] };
  readPicture(project, image.bytes, { doc, worker }).then((opened) => {
    if (doc.project.image?.bytes !== image.bytes) return;
    doc.replace(opened.project);
    showNotices(opened.notices);
  }, showError);
}

async function readPicture(
  project: PietProject,
  bytes: Uint8Array,
  { doc, worker }: OpenContext<PietProject>,
): Promise<Opened<PietProject>> {
  const { rows, codelSize, warnings } = await worker.call((api) =>
    api.openPicture(programOf(project), bytes),
  );
  return {
    project: { ...project, rows, image: codelSize ? { bytes, codelSize } : undefined },
    notices: warnings.map((warning) =>
      withRemedies(warning, (changes) => readImageAgain(doc, worker, changes)),
    ),
  };
}
