import { EPSILON_SECONDS } from '../../base/time';
import { Blender } from '../../blend/blender';
import type { BoundClip } from '../../rig/bound-clip';
import { type Place, UNPLACED } from '../../rig/place';
import type { Rig } from '../../rig/rig';
import { planLayers } from '../compile';
import { createLayer } from '../create';
import type { Id, Project, Strip } from '../schema';
import { byStart, layOut } from '../spans';
import { findStrip } from './find';
import { rounded, setPlace } from './place';

/** In a medley, each `authored` number is placed to start where the one before leaves the dancer. */

/** A character's body and its bound clips. */
export interface Dancer {
  rig: Rig;
  clipOf(strip: Strip): BoundClip | undefined;
}

/** A number that starts within this many metres of the dancer starts where she stands. */
const NEAR_METRES = 0.05;

/**
 * The `place` at which an `authored` strip meets the dancer, in the middle of its blend window. It
 * keeps its heading and its height. Undefined if none of `strips`, which are one layer's, comes before it.
 */
export function meetingPlace(
  strips: readonly Strip[],
  strip: Strip,
  dancer: Dancer,
): Place | undefined {
  const { rig, clipOf } = dancer;
  const before = stripsBefore(strips, strip);
  // Nothing before an `authored` strip bears on where it leaves the dancer.
  const since = before.slice(
    Math.max(
      0,
      before.findLastIndex(({ root }) => root === 'authored'),
    ),
  );
  if (since.length === 0 || ![...since, strip].every(clipOf)) return undefined;
  const span = layOut([...since, strip], (each) => clipOf(each) ?? 0).at(-1);
  const time = (strip.start + (span?.from?.end ?? strip.start)) / 2;
  const [stands, starts] = [since, [strip]].map((alone) => {
    const whole = alone.map((each) => ({
      ...each,
      fadeIn: each === alone[0] ? 0 : each.fadeIn,
      fadeOut: 0,
    }));
    const { layers } = planLayers([createLayer(0, { strips: whole })], rig, clipOf);
    const { x, z } = new Blender(rig, layers).root.at(time);
    return { x, z };
  });
  const {
    position: [x, y, z],
    heading,
  } = strip.place ?? UNPLACED;
  return rounded({ position: [x + stands.x - starts.x, y, z + stands.z - starts.z], heading });
}

/** Moves a number, with its camera, to where the dancer stands. Strips that share a link are one number. */
export function meetDancer(project: Project, id: Id, dancer: Dancer): Project {
  const found = findStrip(project, id);
  if (!found) return project;
  const { layer, strip } = found;
  const isLaterPart = stripsBefore(layer.strips, strip).some(
    ({ link }) => link !== undefined && link === strip.link,
  );
  const place = isLaterPart ? undefined : meetingPlace(layer.strips, strip, dancer);
  return place ? setPlace(project, id, place) : project;
}

/** After an edit of a character's strips, moves the placed numbers that met the dancer so that they still do. */
export function keepMeeting(
  before: Project,
  edited: Project,
  index: number,
  dancer: Dancer,
): Project {
  const [was = [], now = []] = [before, edited].map((p) => p.characters[index]?.layers[0]?.strips);
  if (was === now) return edited;
  const met = new Set(was.filter((strip) => meets(was, strip, dancer)).map(({ id }) => id));
  return now
    .filter(({ id, root }) => met.has(id) && root === 'authored')
    .sort(byStart)
    .reduce((project, { id }) => meetDancer(project, id, dancer), edited);
}

/** Whether a strip has been placed, and starts where the dancer stands. */
export function meets(strips: readonly Strip[], strip: Strip, dancer: Dancer): boolean {
  const { place, root } = strip;
  const wanted = place && root === 'authored' && meetingPlace(strips, strip, dancer);
  if (!wanted) return false;
  return Math.hypot(...wanted.position.map((at, i) => at - place.position[i])) < NEAR_METRES;
}

export function stripsBefore(strips: readonly Strip[], { start }: Strip): Strip[] {
  return strips.filter((other) => other.start < start - EPSILON_SECONDS).sort(byStart);
}
