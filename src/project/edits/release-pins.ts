import type { LimbEnd } from '../../rig/limbs';
import { endOf } from '../../steps/timed';
import type { Pin, Project } from '../schema';
import { tidy } from './patch';

/**
 * Frees a limb from `start` to `end`. Its pins are trimmed, split or removed, so that their fades
 * lie outside that stretch too.
 */
export function releasePins(
  project: Project,
  character: number,
  { bone, start, end }: { bone: LimbEnd; start: number; end: number },
): Project {
  const own = project.characters[character];
  const pins = own.pins.flatMap((pin): Pin[] => {
    const [until, from] = [tidy(start - pin.fadeOut), tidy(end + pin.fadeIn)];
    if (pin.bone !== bone || endOf(pin) <= until || pin.start >= from) return [pin];
    return [
      { ...pin, end: until },
      { ...pin, start: from },
    ].filter((piece) => endOf(piece) > piece.start);
  });
  return { ...project, characters: project.characters.with(character, { ...own, pins }) };
}
