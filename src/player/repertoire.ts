import { bindClip } from '../core/bind/bind';
import type { BoundClip } from '../core/bind/bound-clip';
import { blame, InputError, type Warning } from '../core/problem';
import type { Rig } from '../core/rig';
import type { FileSettings } from '../core/settings';
import { nearestWord, text } from '../core/text';
import type { Strip } from '../project/schema';
import type { LoadedFile } from '../runtime/library';
import type { ClipSummary } from '../runtime/summary';

/** A clip that can be played by name. */
export interface Motion {
  file: LoadedFile;
  settings: FileSettings;
  clip: ClipSummary;
}

/** The clips that a player knows by name. */
export class Repertoire {
  private readonly motions = new Map<string, Motion>();

  get names(): string[] {
    return [...this.motions.keys()];
  }

  /** Adds a file's clips under their own names, where those are free. */
  add(file: LoadedFile, settings: FileSettings): void {
    for (const clip of file.summary.clips) {
      if (!this.motions.has(clip.name)) this.motions.set(clip.name, { file, settings, clip });
    }
  }

  /** Gives a file's first clip a name, in place of any clip that had it. */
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

/** Puts a motion on a model at once. The library does the same, but `play` cannot wait for it. */
export function bindMotion(
  { file, settings, clip }: Motion,
  model: { rig: Rig; settings: FileSettings },
  { ik, skipRest, mirror, smooth, matchHeading }: Strip,
): { clip: BoundClip; warnings: Warning[] } {
  const { asset, summary } = file;
  try {
    const options = { ik, skipRest, mirror, smooth, matchHeading };
    const source = asset.clips[summary.clips.indexOf(clip)];
    const bound = bindClip(source, { rig: asset.rig, settings }, model, options);
    const warnings = bound.report.warnings.map((each) => ({ file: summary.path, ...each }));
    return { clip: bound.clip, warnings };
  } catch (error) {
    throw blame(error, summary.path);
  }
}
