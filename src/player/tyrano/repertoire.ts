import { baseName, stem, unescaped } from '../../base/paths';
import { InputError } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { LoadedFile, Motion } from '../../runtime/library';
import { type ClipSummary, findClip } from '../../runtime/summary';
import { openMotion } from '../source';

/** A motion, as a save names it. With no `address`, it is in the character's own model or project. */
export interface MotionRef {
  address?: string;
  clip: string;
  /** Whether it only came along in its file, and the scenario has not asked for it by this name. */
  isExtra?: boolean;
}

/** Motion files by address. They outlast a load, which is then quick. */
export type MotionFiles = Map<string, LoadedFile>;

/** The motions that the scenario has loaded, which any character can play by name. */
export class Repertoire {
  private readonly kept: Map<string, MotionRef>;
  /** A character binds each `Motion` once, so a clip must always open as the same one. */
  private readonly opened = new Map<ClipSummary, Motion>();

  constructor(
    private readonly files: MotionFiles,
    saved: [string, MotionRef][] = [],
  ) {
    this.kept = new Map(saved);
  }

  get names(): string[] {
    return [...this.kept.keys()];
  }

  save(): [string, MotionRef][] {
    return [...this.kept];
  }

  /**
   * Reads a file, and keeps the clip that `name` chooses. A file of one clip takes any name. With
   * no name, the first clip is kept under the file's. Every clip is also kept under its own.
   */
  async load(address: string, name?: string): Promise<MotionRef> {
    const { summary } = await this.read(address);
    const fileName = unescaped(baseName(address));
    const { clips } = summary;
    const isFirst = name === undefined || name === stem(fileName) || clips.length === 1;
    const chosen = findClip(summary, name ?? stem(fileName)) ?? (isFirst ? clips[0] : undefined);
    if (!chosen) {
      const known = listNames(clips.map((clip) => clip.name));
      throw new InputError(
        'no-such-clip',
        text`There is no motion "${name ?? ''}". It has ${known}.`,
        fileName,
      );
    }
    const motion = { address, clip: chosen.name };
    for (const alias of name === undefined ? [stem(fileName), fileName] : [name])
      this.kept.set(alias, motion);
    for (const { name: clip } of clips)
      if (!this.kept.has(clip)) this.kept.set(clip, { address, clip, isExtra: true });
    return motion;
  }

  find(name: string): MotionRef | undefined {
    return this.kept.get(name);
  }

  async open(address: string, name: string): Promise<Motion | undefined> {
    const file = await this.read(address);
    const clip = findClip(file.summary, name);
    if (!clip) return undefined;
    const motion = this.opened.get(clip) ?? { file, settings: {}, clip };
    this.opened.set(clip, motion);
    return motion;
  }

  private async read(address: string): Promise<LoadedFile> {
    const file = this.files.get(address) ?? (await openMotion(address, address));
    this.files.set(address, file);
    return file;
  }
}
