import type { Clip, Track } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { sampleTimes } from '../../solve/clip-frames';
import { reframeTracks } from '../../solve/reframe';
import { isExportOf } from './own-body';

/**
 * An FBX export changes its character's units, root and repeated names, so it numbers the nodes and
 * morphs that it came from. Those numbers hold only on that very character.
 */

/** An FNV-1a hash of a rig's names and parents. Two outfits on one skeleton differ in it. */
export function outlineOf({ nodes, morphs }: Rig): number {
  const parts = [nodes.map(({ name, parent }) => [name, parent]), morphs.map(({ name }) => name)];
  let hash = 0x811c_9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(parts)))
    hash = Math.imul(hash ^ byte, 0x0100_0193);
  return hash >>> 0;
}

export function isOwnFbx(clip: Clip, target: Rig): boolean {
  return isExportOf(clip, target) && clip.outline === outlineOf(target);
}

/** For each of an export's nodes or morphs, the index of the character's, or -1. */
export function originsOf(written: { origin?: number }[], own: unknown[]): number[] {
  return written.map(({ origin = -1 }) => (origin in own ? origin : -1));
}

/** The transform tracks of an FBX on the character that it was exported from, if `target` is that. */
export function fromOwnFbx(clip: Clip, source: Rig, target: Rig): Track[] | undefined {
  if (!isOwnFbx(clip, target)) return undefined;
  const pairs = originsOf(source.nodes, target.nodes);
  const times = sampleTimes(clip, clip.tracks);
  return reframeTracks({ from: source, to: target, pairs }, clip.tracks, times);
}
