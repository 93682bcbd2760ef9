import { Vector3 } from 'three';
import type { Rig } from '../../../rig/rig';
import type { World } from '../../../rig/world';
import { legParts, type Part, sideOfPart } from '../parts';
import { type Fault, SLIGHT } from './fault';
import { hullDistance } from './hull-distance';
import type { PosedMesh, SkinPoint } from './posed-mesh';
import { HANDS, type Touch, type TouchFrame, wristOffset } from './touches';

/** In metres on a grown person: the least gap that is reported, and the least crossing. */
const GAP = 0.07;
/** Hands that should meet are watched more closely. This is on top of the source's own gap. */
const HANDS_GAP = 0.04;
const CROSSING = 0.02;

/** The touches of `expected` that a posed character does not make, and hands that it crosses. */
export function lostContacts(
  rig: Rig,
  posed: PosedMesh,
  world: World,
  expected: TouchFrame,
  size: number,
): Fault[] {
  const faults = expected.touches.flatMap((touch): Fault[] => {
    const { part, other } = touch;
    const least = size * (touch === HANDS ? HANDS_GAP + (expected.hands?.gap ?? 0) : GAP);
    const metres =
      other === 'floor'
        ? Math.min(...withNeighbours(part).map((each) => posed.lowest(each)))
        : gapOf(posed, touch, least)?.metres;
    if (metres === undefined || metres <= least || metres === Infinity) return [];
    if (isOnSkirt(rig, posed, world, touch, least)) return [];
    const group = touch === HANDS ? 'hands' : `${part} on ${other === 'floor' ? other : 'body'}`;
    // A clap is brief, and is missed however narrowly.
    const isSlight = touch !== HANDS && metres < SLIGHT * least;
    return [{ kind: 'contact', part, other, metres, group, isSlight }];
  });
  const crossing = expected.hands?.keepSides ? -wristOffset(rig, world).x : 0;
  if (crossing > CROSSING * size) {
    faults.push({ kind: 'contact', ...HANDS, crossed: true, metres: crossing, group: 'hands' });
  }
  return faults;
}

/**
 * The shortest way from a hand to what it should touch. The search stops at one that is `enough`.
 * Undefined if the hand is inside it, or if the mesh lacks either.
 */
export function gapOf(
  posed: PosedMesh,
  { part, other }: Touch,
  enough = 0,
): (SkinPoint & { from: Vector3 }) | undefined {
  const targets = other === 'floor' ? [] : withNeighbours(other);
  let gap: ReturnType<typeof gapOf>;
  for (const vertex of posed.mesh.parts.get(part)?.vertices ?? []) {
    const from = posed.vertex(vertex);
    const nearer = posed.nearest(targets, from, gap?.metres);
    if (nearer) gap = { ...nearer, from };
    if (gap && gap.metres <= enough) return gap;
  }
  return gap && posed.contains(targets, gap.from) ? undefined : gap;
}

/** Bodies are divided differently, so a touch also holds on the parts next to its own. */
export function withNeighbours(part: Part): Part[] {
  const side = sideOfPart(part);
  if (part === 'chest') return ['chest', 'hips', 'leftUpperArm', 'rightUpperArm'];
  if (part === 'hips') return ['chest', 'hips', 'leftThigh', 'rightThigh'];
  if (side && part.endsWith('Thigh')) return ['hips', ...legParts(side)];
  if (side && part.endsWith('Shin')) return [`${side}Thigh`, `${side}Knee`, part];
  if (side && part.endsWith('Forearm')) return [`${side}UpperArm`, part];
  return [part];
}

/** A hand that would rest on a hip or a thigh rests on the skirt over it. */
function isOnSkirt(rig: Rig, posed: PosedMesh, world: World, touch: Touch, gap: number): boolean {
  if (touch.other !== 'hips' && !touch.other.endsWith('Thigh')) return false;
  const { vertices = [] } = posed.mesh.parts.get(touch.part) ?? {};
  const point = new Vector3();
  return (rig.shape?.parts ?? []).some(
    (hull) =>
      hull.isSkirt &&
      vertices.some((vertex) => hullDistance(hull, world, posed.vertex(vertex, point)) <= gap),
  );
}
