import { InputError, type Warning } from '../base/problem';
import { nearestWord, text } from '../base/text';
import { formatOfName } from '../formats/table';
import { playedBy } from '../project/cues/played';
import type { FileSettings } from '../rig/settings';
import { clipLabel } from '../runtime/labels';
import type { LoadedFile, Motion } from '../runtime/library';
import { fileRequest } from '../runtime/request';
import type { OpenedProject } from './source';

/** The clips that a player knows by name. */
export class ClipRegistry {
  private readonly motions = new Map<string, Motion>();

  get names(): string[] {
    return [...this.motions.keys()];
  }

  /** Adds a file's clips under their own names, unless those are taken. */
  private add(file: LoadedFile, settings: FileSettings): void {
    for (const clip of file.summary.clips) {
      if (!this.motions.has(clip.name)) this.motions.set(clip.name, { file, settings, clip });
    }
  }

  /** Adds a project's clips under their own names, then under the editor's unique labels. */
  addProject(files: readonly Omit<Motion, 'clip'>[]): void {
    for (const { file, settings } of files) this.add(file, settings);
    const summaries = Object.fromEntries(
      files.map(({ file: { summary } }) => [summary.path, summary]),
    );
    for (const { file, settings } of files) {
      for (const clip of file.summary.clips) {
        const label = clipLabel(summaries, clip);
        if (!this.motions.has(label)) this.motions.set(label, { file, settings, clip });
      }
    }
  }

  /** Registers a file's first clip as `name`, replacing any clip of that name. */
  addAs(name: string, file: LoadedFile): void {
    const { clips } = file.summary;
    if (clips.length > 1) this.add(file, {});
    this.motions.set(name, { file, settings: {}, clip: clips[0] });
  }

  get(name: string): Motion | undefined {
    return this.motions.get(name);
  }

  delete(name: string): void {
    this.motions.delete(name);
  }
}

export function noSuchClip(name: string, known: readonly string[]): InputError {
  return new InputError(
    'no-such-clip',
    known.length > 0
      ? text`There is no clip "${name}". Did you mean "${nearestWord(name, known)}"?`
      : text`There is no clip "${name}". Load one with loadMotion.`,
  );
}

/**
 * Reads all the project's models and motions in parallel, since `play` may ask for any of them. A
 * failure is only a warning here. If the timeline needs that file, loading the character fails.
 */
export async function readClips({
  library,
  project,
}: OpenedProject): Promise<{ registry: ClipRegistry; warnings: Warning[] }> {
  const paths = new Set([
    ...project.characters.flatMap(({ model, layers }) => [
      model,
      ...playedBy(layers).flatMap(({ file }) => file ?? []),
    ]),
    ...Object.keys(project.files).filter(formatOfName),
  ]);
  const requests = [...paths].map((path) => fileRequest(project, path));
  const reads = await Promise.allSettled(
    requests.map(({ path, settings }) => library.load(path, settings)),
  );
  const files: Omit<Motion, 'clip'>[] = [];
  const warnings: Warning[] = [];
  for (const [i, read] of reads.entries()) {
    if (read.status === 'fulfilled')
      files.push({ file: read.value, settings: requests[i].settings });
    else if (read.reason instanceof InputError) warnings.push(read.reason.problem);
    else throw read.reason;
  }
  const registry = new ClipRegistry();
  registry.addProject(files);
  return { registry, warnings };
}
