import type { ExportFormat } from '../bake/formats';
import type { BakeOptions } from '../bake/options';

/** The export options that `bake` and `convert` share, as commander parses them. */
export interface ExportFlags
  extends Omit<
    BakeOptions,
    'format' | 'name' | 'character' | 'toleranceMm' | 'credits' | 'ranges' | 'keepHeading' | 'clips'
  > {
  tolerance?: number;
  inPlace?: boolean;
  title?: string;
  author?: string[];
  terms?: string;
}

export interface BakeFlags extends ExportFlags {
  output: { path: string; format: ExportFormat };
  character?: string;
  range?: string[];
  allRanges?: boolean;
  force?: boolean;
}

/** The flags of `bake` for the sound strips or, with `camera`, for the camera strips. */
export interface MediaFlags extends Pick<BakeFlags, 'start' | 'end' | 'range'> {
  output: { path: string; format: ExportFormat | 'wav' };
  camera?: boolean;
}

/** What `convert` and `stitch` do to each motion. */
export interface StripFlags {
  fitBody: boolean;
  plantFeet?: boolean;
  smooth?: number;
}

export interface ConvertFlags extends ExportFlags, StripFlags {
  travel?: boolean;
  model: string;
  to: ExportFormat;
  output: string;
  /** The name of one file that is to hold every clip. */
  set?: string;
  jobs?: number;
  force?: boolean;
}

export function toStripSettings({
  fitBody,
  plantFeet = false,
  smooth = 0,
}: StripFlags): Required<StripFlags> {
  return { fitBody, plantFeet, smooth };
}

export function toBakeOptions(flags: ExportFlags): Omit<BakeOptions, 'format' | 'name'> {
  const { fps, start, end, loop, recentre, physics, face, title, terms } = flags;
  const { animationOnly, compress, legs, parts } = flags;
  return {
    ...{ fps, start, end, loop, recentre, physics, face, animationOnly, compress, legs, parts },
    preset: flags.preset,
    clipFiles: flags.clipFiles,
    turning: flags.turning,
    height: flags.height,
    toleranceMm: flags.tolerance,
    root: flags.inPlace ? 'removed' : flags.root,
    credits: { title, authors: flags.author, terms },
  };
}
