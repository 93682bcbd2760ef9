import { InputError } from '../base/problem';
import { nearestWord, text } from '../base/text';
import type { FileSettings } from '../rig/settings';
import { clipLabel } from '../runtime/labels';
import type { LoadedFile, Motion } from '../runtime/library';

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
    const { path, clips } = file.summary;
    if (clips.length === 0) throw new InputError('no-clips', text`The file holds no motion.`, path);
    if (clips.length > 1) this.add(file, {});
    this.motions.set(name, { file, settings: {}, clip: clips[0] });
  }

  find(name: string): Motion {
    const motion = this.motions.get(name);
    if (motion) return motion;
    throw new InputError(
      'no-such-clip',
      this.motions.size > 0
        ? text`There is no clip "${name}". Did you mean "${nearestWord(name, this.names)}"?`
        : text`There is no clip "${name}". Load one with loadMotion.`,
    );
  }
}
