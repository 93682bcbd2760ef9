import { z } from 'zod';
import { type Clip, leavesRest } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import type { ClipModifier } from './modifier';

/** Drops the tracks that never leave rest, so that lower layers show through. */
export const skipRest = {
  stage: 'source',
  schema: z.boolean().default(false),
  apply: (clip, _, { rig }) => withoutRestTracks(clip, rig),
} satisfies ClipModifier<'source', boolean>;

/** `clip` without the tracks that never leave the rest pose of `rig`. */
export function withoutRestTracks(clip: Clip, rig: Rig): Clip {
  const rest = createPose(rig);
  return { ...clip, tracks: clip.tracks.filter((track) => leavesRest(track, rest)) };
}
