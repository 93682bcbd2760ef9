import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Clip } from '../../rig/clip';
import type { Follower, Rig } from '../../rig/rig';
import type { Skinning } from '../../rig/skinning';
import { sampleWorlds, turns } from './body';
import { BODY_CHECK, type BodyClues, checkBody, FAULTS, isOffFloor } from './check-body';
import { findLooseBones } from './loose-bones';

/** What a file shows of its body besides names and shape, and what the user is told of the result. */

/** A few poses of a motion are enough to check its joints. */
const CHECKED_POSES = 24;

export function gatherClues(rig: Rig, clips: readonly Clip[], skinning?: Skinning): BodyClues {
  if (rig.kind !== 'skeleton') return { motion: [] };
  const turned = clips.flatMap(({ tracks }) => tracks.filter(turns).map(({ target }) => target));
  const used = [...(skinning?.keys() ?? new Set(turned))];
  return { motion: sampleWorlds(rig, clips, CHECKED_POSES), skinning, used };
}

/** For a whole body with its roles and stance settled: its followers, and what still looks wrong. */
export function reviewBody(
  rig: Rig,
  clues: BodyClues,
  isCharacter: boolean,
): { followers?: Follower[]; warnings: Warning[] } {
  // An MMD model ties its bones together itself, by append and IK.
  const { followers = [], unattached = [] } = rig.mmd
    ? {}
    : findLooseBones(rig, clues.skinning, clues.motion);
  const faults = checkBody(rig, clues).map((fault) => FAULTS[fault]);
  if (isCharacter && isOffFloor(rig)) {
    faults.push(text`Its feet are not on the floor, so its bones or its up axis may be wrong.`);
  }
  if (unattached.length > 0) {
    const names = listNames(unattached.map((node) => rig.nodes[node].name));
    faults.push(
      text`These skinned bones are on no part of the body, and stay behind when it moves: ${names}.`,
    );
  }
  return {
    followers: followers.length > 0 ? followers : undefined,
    warnings: faults.map((what) => warning(BODY_CHECK, what)),
  };
}
