import { releaseArrays } from '../../base/release';
import type { Clip, Track } from '../../rig/clip';
import type { Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { eyeNodes } from '../face/gaze';
import { lineage } from '../humanoid/tree';
import type { ConfiguredRig } from '../options';
import { spaceArms } from './arm-spacing';
import { readHumanoid } from './read';
import { writeHumanoid } from './write';

/**
 * Plays a humanoid's clip on another humanoid, as rotation and position tracks. The eyes are left
 * to gaze.
 */
export function retarget(clip: Clip, source: Rig, target: ConfiguredRig): Track[] {
  const motion = readHumanoid(clip, source);
  for (const role of ['leftEye', 'rightEye'] as const) {
    delete motion.rotations[role];
    motion.keyed.delete(role);
  }
  const { armSpacing } = target.settings;
  if (armSpacing) spaceArms(motion, armSpacing);
  const tracks = writeHumanoid(motion, target.rig);
  releaseArrays(
    Object.values(motion.rotations),
    tracks.map(({ values }) => values),
  );
  return tracks;
}

/** The nodes of `source` whose motion shows on `target`: shared roles, and what they hang from. */
export function retargetedNodes(source: Rig, target: Rig): Set<number> {
  const shared = roleEntries(source.roles).filter(([role]) => role in target.roles);
  const eyes = target.vrm || eyeNodes(target).length > 0 ? eyeNodes(source) : [];
  return new Set([...shared.flatMap(([, node]) => lineage(source, node)), ...eyes]);
}
