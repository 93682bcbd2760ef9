import { Vector3 } from 'three';
import type { BodyShape } from '../../rig/body-shape';
import { clamp, lerp } from '../../rig/math';
import type { Rig } from '../../rig/rig';
import { FINGERS, type Role, SIDES, type Side } from '../../rig/roles';
import type { Thickness } from '../../rig/thickness';
import { tPoseDirection } from '../humanoid/t-pose';
import { assembleShape } from './assemble';
import { hullOf } from './hull';
import { withPalms } from './palm';
import type { PosedPart } from './part';
import { type TPosed, tPosed } from './t-posed';
import { thickened } from './thicken';

/** The measures below are metres on a slim adult, and are scaled to the skeleton. */

/** The trunk's half width and half depth, by height from the hip joints (0) to the shoulder joints (1). */
const TRUNK = [
  { level: -0.17, width: 0.13, depth: 0.085 },
  { level: 0.05, width: 0.155, depth: 0.11 },
  { level: 0.35, width: 0.125, depth: 0.09 },
  { level: 0.72, width: 0.155, depth: 0.12 },
  { level: 1, width: 0.155, depth: 0.1 },
  { level: 1.12, width: 0.07, depth: 0.06 },
];
const NECK_RADIUS = 0.05;
/** Radii at a limb's joint, a third of the way along it, and its tip. */
const LIMBS = {
  UpperLeg: [0.08, 0.08, 0.055],
  LowerLeg: [0.058, 0.06, 0.037],
  UpperArm: [0.058, 0.052, 0.042],
  LowerArm: [0.044, 0.044, 0.028],
} as const;
const HEAD = { radii: new Vector3(0.083, 0.125, 0.105), aboveShoulders: 0.25, ahead: 0.02 };
const HAND = { palm: 0.095, whole: 0.18, width: 0.042, thickness: 0.019 };
const FINGER = { radius: 0.009, tip: 0.022 };
const FOOT = { heel: 0.06, ball: 0.135, toes: 0.075, width: 0.05, ankle: 0.035 };

const [X, Y, Z] = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));

/** An ordinary slim adult on a humanoid's joints, with its soles on the floor of its stance. */
export function standardShape(rig: Rig, thickness: Thickness = {}): BodyShape {
  const body = tPosed(rig);
  return {
    ...assembleShape(body, thickened(withPalms(body, standardParts(body)), thickness)),
    isStandard: true,
  };
}

type Outline = [role: Role, points: Vector3[]];

export function standardParts(body: TPosed): PosedPart[] {
  const outlines = [
    ...trunk(body),
    ...head(body),
    ...SIDES.flatMap((side) => [limbs, hand, foot].flatMap((make) => make(body, side))),
  ];
  return outlines.map(([role, points]) => ({ role, hull: hullOf(points) }));
}

/** An ellipse about `centre` with the half axes `a` and `b`. */
function ring(centre: Vector3, a: Vector3, b: Vector3, corners = 8): Vector3[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    return centre.clone().addScaledVector(a, Math.cos(angle)).addScaledVector(b, Math.sin(angle));
  });
}

function times(direction: Vector3, metres: number): Vector3 {
  return direction.clone().multiplyScalar(metres);
}

/** Rings of the given radii, at the given shares of the way along `bone`. */
function tube(from: Vector3, bone: Vector3, rings: [number, number][], corners = 8): Vector3[] {
  const a = Z.clone().cross(bone).normalize();
  const b = a.clone().cross(bone).normalize();
  return rings.flatMap(([share, radius]) =>
    ring(times(bone, share).add(from), times(a, radius), times(b, radius), corners),
  );
}

/** Each bone of the spine takes the slice from its joint up to the next. */
function trunk({ joints, pelvis, shoulders, scale }: TPosed): Outline[] {
  const arm = joints.leftUpperArm?.position;
  if (!arm || shoulders.y <= pelvis.y) return [];
  // Arms must be able to hang, however close together the rigger set them.
  const widest = Math.max(arm.distanceTo(shoulders) - 0.035 * scale, 0.1 * scale);
  const slice = (level: number): Vector3[] => {
    const next = Math.max(
      1,
      TRUNK.findIndex((row) => row.level >= level),
    );
    const [a, b] = [TRUNK[next - 1], TRUNK[next]];
    const share = (level - a.level) / (b.level - a.level);
    const width = scale * lerp(a.width, b.width, share);
    const narrowed = lerp(width, Math.min(width, widest), clamp(2 * level, 0, 1));
    const depth = scale * lerp(a.depth, b.depth, share);
    const centre = pelvis.clone().lerp(shoulders, level);
    centre.z += 0.03 * scale * clamp(level, 0, 0.72);
    return ring(centre, times(X, narrowed), times(Z, depth), 12);
  };
  const levels = TRUNK.map(({ level }) => level);
  const outlines: Outline[] = [];
  let upper = levels[levels.length - 1];
  for (const role of ['upperChest', 'chest', 'spine', 'hips'] as const) {
    const joint = joints[role];
    if (!joint) continue;
    const own = (joint.position.y - pelvis.y) / (shoulders.y - pelvis.y);
    const lower = role === 'hips' ? levels[0] : Math.max(own, 0.1);
    if (upper - lower < 0.05) continue;
    // A hull cannot narrow at the waist, so a slice that spans it is cut there.
    const waist = TRUNK[2].level;
    const cuts =
      lower < waist - 0.15 && upper > waist + 0.15 ? [lower, waist, upper] : [lower, upper];
    for (let i = 1; i < cuts.length; i++) {
      const between = levels.filter((level) => level > cuts[i - 1] && level < cuts[i]);
      outlines.unshift([role, [cuts[i - 1], ...between, cuts[i]].flatMap(slice)]);
    }
    upper = lower;
  }
  return outlines;
}

function head({ joints, shoulders, scale }: TPosed): Outline[] {
  const { position } = joints.head ?? joints.neck ?? {};
  if (!position) return [];
  // Riggers put the head's joint anywhere from the neck's base to the ears.
  const y = Math.max(shoulders.y + HEAD.aboveShoulders * scale, position.y + 0.03 * scale);
  const centre = new Vector3(position.x, y, position.z + HEAD.ahead * scale);
  const skull = [-1, -0.7, 0, 0.7, 1].flatMap((level) => {
    const radius = Math.sqrt(1 - level * level);
    return ring(times(Y, level), times(X, radius), times(Z, radius), radius > 0 ? 10 : 1);
  });
  for (const point of skull) point.multiply(HEAD.radii).multiplyScalar(scale).add(centre);
  const outlines: Outline[] = [[joints.head ? 'head' : 'neck', skull]];
  if (joints.neck) {
    const base = joints.neck.position.clone().setY(shoulders.y + 0.04 * scale);
    const bone = position
      .clone()
      .setY(y - 0.07 * scale)
      .sub(base);
    const radius = NECK_RADIUS * scale;
    outlines.unshift([
      'neck',
      tube(base, bone, [
        [0, radius],
        [1, radius],
      ]),
    ]);
  }
  return outlines;
}

function limbs({ joints, scale }: TPosed, side: Side): Outline[] {
  return (['UpperLeg', 'LowerLeg', 'UpperArm', 'LowerArm'] as const).flatMap((part): Outline[] => {
    const role: Role = `${side}${part}`;
    const joint = joints[role];
    if (!joint || joint.bone.lengthSq() === 0) return [];
    const rings = [0, 1 / 3, 1].map((share, i): [number, number] => [
      share,
      scale * LIMBS[part][i],
    ]);
    return [[role, tube(joint.position, joint.bone, rings)]];
  });
}

function hand({ joints, scale }: TPosed, side: Side): Outline[] {
  const wrist = joints[`${side}Hand`]?.position;
  if (!wrist) return [];
  const outward = times(X, side === 'left' ? 1 : -1);
  const knuckle = joints[`${side}MiddleProximal`]?.position;
  const reach = knuckle ? knuckle.clone().sub(wrist).dot(outward) : HAND.whole * scale;
  const [across, through] = [times(Z, HAND.width * scale), times(Y, HAND.thickness * scale)];
  const palm = [
    ...ring(wrist, times(across, 0.7), through),
    ...ring(times(outward, Math.min(reach, HAND.palm * scale) / 2).add(wrist), across, through),
    ...ring(times(outward, reach).add(wrist), across, times(through, 0.7)),
  ];
  const fingers = FINGERS.flat().flatMap((part): Outline[] => {
    const role: Role = `${side}${part}`;
    const joint = joints[role];
    if (!joint) return [];
    const isTip = part.endsWith('Distal') || joint.bone.lengthSq() === 0;
    const bone = isTip ? times(tPoseDirection(role) ?? outward, FINGER.tip * scale) : joint.bone;
    const radius = FINGER.radius * scale;
    return [
      [
        role,
        tube(
          joint.position,
          bone,
          [
            [0, radius],
            [1, radius],
          ],
          4,
        ),
      ],
    ];
  });
  return [[`${side}Hand`, palm], ...fingers];
}

function foot({ joints, scale }: TPosed, side: Side): Outline[] {
  const ankle = joints[`${side}Foot`]?.position;
  if (!ankle) return [];
  const toes = joints[`${side}Toes`]?.position;
  const ahead = (toes ?? ankle).clone().sub(ankle).setY(0);
  const forward = ahead.length() > 0.02 * scale ? ahead.clone().normalize() : Z;
  const across = Y.clone().cross(forward);
  /** The corners of a cut across the foot, from the floor up. */
  const cut = (along: number, width: number, height: number): Vector3[] =>
    [-width, width].flatMap((aside) =>
      [0, height].map((y) =>
        times(forward, along)
          .addScaledVector(across, aside * scale)
          .add(ankle)
          .setY(y * scale),
      ),
    );
  const ball = clamp(toes ? ahead.length() : FOOT.ball * scale, 0.08 * scale, 0.17 * scale);
  const atBall = cut(ball, FOOT.width, 0.035);
  const atTip = cut(ball + FOOT.toes * scale, 0.6 * FOOT.width, 0.02);
  const rear = [
    ...ring(ankle, times(across, FOOT.ankle * scale), times(forward, FOOT.ankle * scale), 4),
    ...cut(-FOOT.heel * scale, 0.65 * FOOT.width, 0.04),
    ...atBall,
  ];
  if (!toes) return [[`${side}Foot`, [...rear, ...atTip]]];
  return [
    [`${side}Foot`, rear],
    [`${side}Toes`, [...atBall, ...atTip]],
  ];
}
