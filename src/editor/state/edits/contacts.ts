import { contactsOf } from '../../../bind/feet/contacts';
import type { Strip } from '../../../project/schema';
import type { Contacts } from '../../../rig/contacts';
import type { CastMember } from '../content';

/** Undefined until the strip's clip is bound, and if that does not move a pair of legs. */
export function contactsOfStrip(
  member: CastMember | undefined,
  strip: Strip,
): Contacts | undefined {
  const bound = member?.bound;
  const clip = bound?.clipOf(strip);
  return bound && clip && contactsOf(bound.rig, clip);
}
