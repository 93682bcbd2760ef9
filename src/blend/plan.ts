import type { BoundClip } from '../rig/bound-clip';
import type { MaskWeights } from '../rig/mask';
import type { Place } from '../rig/place';
import type { Gait } from './gait';
import type { Warp } from './warp';

/** What the blend plays: layers of strips with every question of layout already settled. */

export type BlendKind = 'linear' | 'step' | 'ease' | 'inertial';
export type RootMode = 'follow' | 'offset' | 'authored' | 'inPlace';
export type WeightKeys = readonly (readonly [time: number, weight: number])[];

export interface PlannedLayer {
  /** The id of the layer that it was compiled from. */
  source?: number;
  mode: 'override' | 'additive';
  space: 'local' | 'model';
  /** Keys are in time order. */
  weight: number | WeightKeys;
  mask: MaskWeights;
  /** Its strips that have a `gait` keep in step with those beneath. */
  sync?: boolean;
  /** In order of start. */
  strips: PlannedStrip[];
  /** All its cues, fired or not. They count in finding the root, so that no later event changes it. */
  standby?: Pick<PlannedStrip, 'clip' | 'weight'>[];
}

/** A blend window, with the `pace` of the strip that it leads into. */
export interface Stride {
  start: number;
  end: number;
  pace: number;
}

/** Times are timeline seconds, except `in` and `out`, which are the clip's. */
export interface PlannedStrip {
  /** Names what it was compiled from, so that it can be found again in a later plan. */
  source: string;
  /** The id of its strip or cue. */
  id: number;
  /**
   * Only for a fired cue, which plays over the layer's other strips and takes over from whatever
   * shows, between `start` and `windowEnd`. Its `fadeOut` runs up to this time, which may be Infinity.
   */
  cueEnd?: number;
  clip: BoundClip;
  in: number;
  out: number;
  /** With a `warp`, it is the mean. */
  speed: number;
  warp?: Warp;
  reverse: boolean;
  start: number;
  /** One pass from `in` to `out`. */
  cycleSeconds: number;
  /** Whether it is set to play more than one pass. */
  loops: boolean;
  /** It moves until `playEnd`, and holds that pose until `end`. Either may be Infinity. */
  playEnd: number;
  end: number;
  weight: number;
  fadeIn: number;
  fadeOut: number;
  /** It takes over from the strips before it between `start` and this. Equal to `start` if there are none. */
  windowEnd: number;
  blend: BlendKind;
  /** It lies wholly inside an earlier strip, and plays over that one. */
  inside: boolean;
  root: RootMode;
  matchHeading: boolean;
  place?: Place;
  plantFeet: boolean;
  /** False keeps the blend from being fitted to the body where this strip plays. */
  fitBody: boolean;
  /** How many steps it takes for each step of the strip before it. */
  pace: number;
  /** Its windows that keep two strips in step, from `keepInStep`. */
  entering?: Stride;
  leaving?: Stride;
  /** Only for a strip that takes part in `sync`, on such a layer or on the legs beneath one. */
  gait?: Gait;
  /** Set on a `Blender`'s own copy of a strip that has a `gait`. A plan is plain data, and has none. */
  retiming?: Retiming;
  /** False holds hair and cloth to the animation while it shows. */
  physics: boolean;
}

/** The timing that `sync` gives a strip in place of its own. */
export interface Retiming {
  gait: Gait;
  /** Whether the strip is on a `sync` layer. */
  follows: boolean;
  /** Seconds of its clip, counted on over repeats. */
  playedAt(time: number): number;
}

/** Whether a strip says where the root is, as opposed to how it moves. */
export function isAbsolute({ root }: PlannedStrip): boolean {
  return root === 'authored' || root === 'offset';
}
