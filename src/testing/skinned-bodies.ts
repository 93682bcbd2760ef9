import { Matrix4, Vector3 } from 'three';
import { GlbBuilder } from '../formats/gltf/glb-builder';
import { clamp, type Vec3 } from '../rig/math';
import { FINGERS, parentRole, ROLES, type Role, SIDES, type Side } from '../rig/roles';

/** Skinned humanoids of closed meshes, in a T-pose with their soles at 0. All measures are metres. */

export interface Build {
  /** Thigh plus shin, and upper arm plus forearm. */
  leg: number;
  arm: number;
  /** From the hip joints up to the shoulder joints. */
  trunk: number;
  /** From the middle of the body out to a shoulder joint. */
  shoulder: number;
  /** Half width and half depth. */
  hips: [number, number];
  waist: [number, number];
  chest: [number, number];
  headRadius: number;
  thighRadius: number;
  armRadius: number;
}

const ordinary: Build = {
  leg: 0.82,
  arm: 0.54,
  trunk: 0.5,
  shoulder: 0.19,
  hips: [0.16, 0.11],
  waist: [0.125, 0.09],
  chest: [0.145, 0.11],
  headRadius: 0.1,
  thighRadius: 0.075,
  armRadius: 0.042,
};

export const BUILDS = {
  ordinary,
  stout: {
    ...ordinary,
    leg: 0.7,
    shoulder: 0.23,
    hips: [0.27, 0.21],
    waist: [0.28, 0.25],
    chest: [0.22, 0.19],
    thighRadius: 0.12,
    armRadius: 0.055,
  },
  bigHeaded: { ...ordinary, leg: 0.5, arm: 0.42, trunk: 0.36, shoulder: 0.17, headRadius: 0.27 },
  narrowShouldered: { ...ordinary, shoulder: 0.1, chest: [0.1, 0.09], hips: [0.18, 0.12] },
} satisfies Record<string, Build>;

export type BuildName = keyof typeof BUILDS;

/** The same on every build. A sole is a flat rectangle, from `heel` behind the ankle to `tip` ahead. */
export const FOOT = { ankle: 0.08, heel: 0.06, ball: 0.12, tip: 0.19, halfWidth: 0.045 };
export const HAND = { length: 0.09, halfWidth: 0.04, halfThickness: 0.014, phalanx: 0.026 };

/** A ring of vertices about `centre`, on the half axes `u` and `v`. Two bones share it equally. */
export interface Ring {
  centre: Vec3;
  u: Vec3;
  v: Vec3;
  bones: Role[];
}

/** A skin over rings that advance along u × v. */
export interface Loft {
  rings: Ring[];
  /** 4 makes a box whose half sides are u and v. */
  sides: number;
  /** Leaves off the ends, and keeps only this share of the way round from u, as on a cape. */
  open?: number;
}

const BONES = ROLES.filter((role) => !/Eye|jaw/.test(role));

/** Where each joint is. */
export function jointsOf({ leg, arm, trunk, shoulder, hips }: Build): Record<Role, Vec3> {
  const pelvis = FOOT.ankle + leg;
  const up = (share: number): Vec3 => [0, pelvis + share * trunk, 0];
  const joints: Record<string, Vec3> = {
    hips: up(0.08),
    spine: up(0.25),
    chest: up(0.5),
    upperChest: up(0.75),
    neck: up(1.1),
    head: up(1.24),
  };
  for (const side of SIDES) {
    const put = (part: string, x: number, y: number, z = 0): void => {
      joints[side + part] = [side === 'left' ? x : -x, y, z];
    };
    const [hip, level, wrist] = [0.53 * hips[0], pelvis + trunk, shoulder + arm];
    put('UpperLeg', hip, pelvis);
    put('LowerLeg', hip, pelvis - leg / 2);
    put('Foot', hip, FOOT.ankle);
    put('Toes', hip, 0.02, FOOT.ball);
    put('Shoulder', 0.03, level);
    put('UpperArm', shoulder, level);
    put('LowerArm', shoulder + 0.52 * arm, level);
    put('Hand', wrist, level);
    for (const [finger, parts] of FINGERS.entries()) {
      for (const [i, part] of parts.entries()) {
        const out = i * HAND.phalanx;
        if (finger === 0) put(part, wrist + 0.02 + 0.7 * out, level, 0.03 + 0.7 * out);
        else put(part, wrist + HAND.length + out, level, 0.05 - 0.02 * finger);
      }
    }
  }
  return joints;
}

/** A level ring on the body's middle line. Such rings advance upwards. */
export function levelRing(y: number, [width, depth]: number[], ...bones: Role[]): Ring {
  return { centre: [0, y, 0], u: [-width, 0, 0], v: [0, 0, depth], bones };
}

function trunkAndHead(build: Build, at: Record<Role, Vec3>): Loft[] {
  const { hips, waist, chest, headRadius } = build;
  const y = (share: number): number => at.leftUpperLeg[1] + share * build.trunk;
  const mean = (a: number[], b: number[]): number[] => a.map((value, k) => (value + b[k]) / 2);
  const trunk = [
    levelRing(y(-0.14), [0.7 * hips[0], 0.7 * hips[1]], 'hips'),
    levelRing(y(0.05), hips, 'hips'),
    levelRing(y(0.25), mean(hips, waist), 'hips', 'spine'),
    levelRing(y(0.38), waist, 'spine'),
    levelRing(y(0.5), mean(waist, chest), 'spine', 'chest'),
    levelRing(y(0.65), chest, 'chest'),
    levelRing(y(0.85), chest, 'upperChest'),
    levelRing(y(1.03), [build.shoulder + 0.01, 0.7 * chest[1]], 'upperChest'),
    levelRing(y(1.1), [0.045, 0.045], 'upperChest', 'neck'),
    levelRing(y(1.17), [0.045, 0.045], 'neck'),
    levelRing(y(1.3), [0.045, 0.045], 'head'),
  ];
  const skull = Array.from({ length: 11 }, (_, i) => {
    const angle = (Math.PI * (i + 0.2)) / 10.4;
    const radius = headRadius * Math.sin(angle);
    return levelRing(y(1.2) + headRadius * (1 - Math.cos(angle)), [radius, radius], 'head');
  });
  return [trunk, skull].map((rings) => ({ rings, sides: 16 }));
}

/** Rings along a straight chain of bones, from its first joint to `end`, with a radius at each joint. */
function limb(at: Record<Role, Vec3>, bones: Role[], end: Vec3, radii: number[], sides = 10): Loft {
  const points = [...bones.map((bone) => at[bone]), end].map((point) => new Vector3(...point));
  const along = points[1].clone().sub(points[0]).normalize();
  const u = new Vector3(0, 0, 1).cross(along).normalize();
  const v = along.clone().cross(u);
  const rings = bones.flatMap((bone, i) =>
    [0, 0.25, 0.5, 0.75, ...(i === bones.length - 1 ? [1] : [])].map((share): Ring => {
      const radius = radii[i] + share * (radii[i + 1] - radii[i]);
      return {
        centre: points[i]
          .clone()
          .lerp(points[i + 1], share)
          .toArray(),
        u: u.clone().multiplyScalar(radius).toArray(),
        v: v.clone().multiplyScalar(radius).toArray(),
        bones: share === 0 && i > 0 ? [bones[i - 1], bone] : [bone],
      };
    }),
  );
  return { rings, sides };
}

function limbs({ thighRadius, armRadius }: Build, at: Record<Role, Vec3>, side: Side): Loft[] {
  const [hand, foot, toes]: Role[] = [`${side}Hand`, `${side}Foot`, `${side}Toes`];
  const sign = side === 'left' ? 1 : -1;
  const palm = [0, 0.5, 1].map(
    (share): Ring => ({
      centre: [at[hand][0] + sign * share * HAND.length, at[hand][1], 0],
      u: [0, HAND.halfThickness, 0],
      v: [0, 0, sign * HAND.halfWidth],
      bones: [hand],
    }),
  );
  const shoe = (z: number, height: number, ...bones: Role[]): Ring => ({
    centre: [at[foot][0], height / 2, z],
    u: [FOOT.halfWidth, 0, 0],
    v: [0, height / 2, 0],
    bones,
  });
  const sole = [
    shoe(-FOOT.heel, FOOT.ankle, foot),
    shoe(0.04, FOOT.ankle, foot),
    shoe(FOOT.ball - 0.01, 0.04, foot),
    shoe(FOOT.ball + 0.01, 0.04, toes),
    shoe(FOOT.tip, 0.025, toes),
  ];
  const fingers = FINGERS.map((parts) => {
    const bones = parts.map((part): Role => `${side}${part}`);
    const tip = new Vector3(...at[bones[1]]).lerp(new Vector3(...at[bones[2]]), 2).toArray();
    return limb(at, bones, tip, [0.009, 0.009, 0.008, 0.007], 5);
  });
  const [legRadii, armRadii] = [
    [thighRadius, 0.7 * thighRadius, 0.035],
    [armRadius, 0.85 * armRadius, 0.025],
  ];
  return [
    limb(at, [`${side}UpperLeg`, `${side}LowerLeg`], at[foot], legRadii),
    limb(at, [`${side}UpperArm`, `${side}LowerArm`], at[hand], armRadii),
    { rings: palm, sides: 4 },
    { rings: sole, sides: 4 },
    ...fingers,
  ];
}

function meshOf(lofts: Loft[]): Record<'positions' | 'joints' | 'weights' | 'indices', number[]> {
  const [positions, joints, weights, indices]: number[][] = [[], [], [], []];
  for (const { rings, sides, open } of lofts) {
    const first = positions.length / 3;
    for (const { centre, u, v, bones } of rings) {
      for (let i = 0; i < sides; i++) {
        const angle = (2 * Math.PI * (sides === 4 ? i + 0.5 : i)) / sides;
        const [a, b] = [Math.cos(angle), Math.sin(angle)].map((x) =>
          sides === 4 ? clamp(2 * x, -1, 1) : x,
        );
        positions.push(...centre.map((value, k) => value + a * u[k] + b * v[k]));
        joints.push(...[0, 1, 2, 3].map((k) => Math.max(0, BONES.indexOf(bones[k]))));
        weights.push(...[0, 1, 2, 3].map((k) => (k < bones.length ? 1 / bones.length : 0)));
      }
    }
    const at = (ring: number, i: number): number => first + ring * sides + (i % sides);
    const last = rings.length - 1;
    for (let i = 0; i < sides * (open ?? 1); i++) {
      for (let ring = 0; ring < last; ring++) {
        const [a, b, c, d] = [at(ring, i), at(ring, i + 1), at(ring + 1, i + 1), at(ring + 1, i)];
        indices.push(a, b, c, a, c, d);
      }
      if (open || i === 0 || i === sides - 1) continue;
      indices.push(at(0, 0), at(0, i + 1), at(0, i), at(last, 0), at(last, i), at(last, i + 1));
    }
  }
  return { positions, joints, weights, indices };
}

/** A GLB whose bones are named by their roles. `clothes` are added to its mesh. */
export function skinnedBody(which: BuildName | Build, clothes: Loft[] = []): Uint8Array {
  const build: Build = typeof which === 'string' ? BUILDS[which] : which;
  const at = jointsOf(build);
  const lofts = [...trunkAndHead(build, at), ...SIDES.flatMap((side) => limbs(build, at, side))];
  const { positions, joints, weights, indices } = meshOf([...lofts, ...clothes]);
  const glb = new GlbBuilder();
  const nodes = BONES.map((name) => {
    const parent = parentRole(name);
    const children = BONES.flatMap((other, node) => (parentRole(other) === name ? [node] : []));
    const translation = at[name].map((value, k) => value - (parent ? at[parent][k] : 0));
    return { name, translation, children: children.length > 0 ? children : undefined };
  });
  const inverseBinds = BONES.flatMap(
    (bone) => new Matrix4().makeTranslation(...at[bone]).invert().elements,
  );
  const primitive = {
    indices: glb.accessor(new Uint16Array(indices), 'SCALAR'),
    attributes: {
      POSITION: glb.accessor(new Float32Array(positions), 'VEC3'),
      JOINTS_0: glb.accessor(new Uint8Array(joints), 'VEC4'),
      WEIGHTS_0: glb.accessor(new Float32Array(weights), 'VEC4'),
    },
  };
  const inverseBindMatrices = glb.accessor(new Float32Array(inverseBinds), 'MAT4');
  return glb.finish({
    scene: 0,
    scenes: [{ nodes: [0, nodes.length] }],
    nodes: [...nodes, { name: 'Body', mesh: 0, skin: 0 }],
    meshes: [{ primitives: [primitive] }],
    skins: [{ joints: [...BONES.keys()], inverseBindMatrices }],
  });
}
