import { FINGERS, type Role, type Roles, type Side } from '../../rig/roles';
import { type BoneName, FINGER_PARTS, fingerNumber } from './names';
import { assign } from './tree';

/** For a clip with no hierarchy, and perhaps only a few names: each name is read on its own. */
export function assignBareFingers(
  roles: Roles,
  names: (BoneName & { node: number })[],
  side: Side,
): void {
  const own = names.filter((name) => name.side === side);
  const numbered = own.filter(({ part }) => part === 'finger');
  // Biped counts its fingers from 0, and Rokoko and MakeHuman from 1.
  const thumb = numbered.some((name) => fingerNumber(name) === 5) ? 1 : 0;
  for (const [slot, part] of FINGER_PARTS.entries()) {
    const joints = own
      .filter(
        (name) =>
          name.part === part || (numbered.includes(name) && fingerNumber(name) === slot + thumb),
      )
      .filter(({ words }) => slot === 0 || !words.includes('metacarpal'))
      .filter(({ penalty }, _, [best]) => penalty === best.penalty)
      .sort((a, b) => jointNumber(a) - jointNumber(b));
    const startsInPalm =
      slot > 0 &&
      joints.length > 3 &&
      (/^0+$/.test(joints[0].digits) || jointNumber(joints[0]) === jointNumber(joints[1]));
    assign(
      roles,
      FINGERS[slot].map((joint): Role => `${side}${joint}`),
      joints.slice(startsInPalm ? 1 : 0).map(({ node }) => node),
    );
  }
}

function jointNumber({ words, digits }: BoneName): number {
  const named = ['metacarpal', 'proximal', 'intermediate', 'medial', 'distal'];
  return Number(digits) + named.findIndex((word) => words.includes(word));
}
