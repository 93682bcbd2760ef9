import { z } from 'zod';
import type { Warning } from '../../../base/problem';
import type { Collider, LookAt, RangeMap, Spring, SpringJoint } from '../../../rig/vrm/types';
import type { Credits } from '../../asset';
import { type GltfJson, parsePart } from '../schema';
import {
  type BoundExpression,
  brokenSprings,
  joinTerms,
  parseOptional,
  readRoles,
  type VrmModel,
} from './model';

/** The `VRM` extension of 0.x. Its vectors are Unity's, whose Z is the opposite of the file's. */

const word = z.string().nullish();
const zero = z.number().default(0);
const vector = z.object({ x: zero, y: zero, z: zero });
const indices = z.array(z.int()).default([]);

const humanoid = z.object({
  humanBones: z.array(z.object({ bone: z.string().default(''), node: z.int().default(-1) })),
});

const meta = z.object({
  title: word,
  author: word,
  licenseName: word,
  otherLicenseUrl: word,
  otherPermissionUrl: word,
});

const bind = z.object({ mesh: z.int(), index: z.int(), weight: z.number().default(100) });
const blendShapeMaster = z.object({
  blendShapeGroups: z
    .array(
      z.object({
        name: word,
        presetName: word,
        isBinary: z.boolean().default(false),
        binds: z.array(bind).nullish(),
        materialValues: z.array(z.unknown()).nullish(),
      }),
    )
    .default([]),
});

const degreeMap = z
  .object({ xRange: z.number().optional(), yRange: z.number().optional() })
  .nullish();
const firstPerson = z.object({
  lookAtTypeName: word,
  lookAtHorizontalInner: degreeMap,
  lookAtHorizontalOuter: degreeMap,
  lookAtVerticalDown: degreeMap,
  lookAtVerticalUp: degreeMap,
});

const secondaryAnimation = z.object({
  boneGroups: z
    .array(
      z.object({
        comment: word,
        // The specification's spelling.
        stiffiness: z.number().default(1),
        gravityPower: zero,
        gravityDir: vector.default({ x: 0, y: -1, z: 0 }),
        dragForce: z.number().default(0.4),
        hitRadius: zero,
        center: z.int().nullish(),
        bones: indices,
        colliderGroups: indices,
      }),
    )
    .default([]),
  colliderGroups: z
    .array(
      z.object({
        node: z.int().default(-1),
        colliders: z.array(z.object({ offset: vector.prefault({}), radius: zero })).default([]),
      }),
    )
    .default([]),
});

const PRESETS = new Map(
  Object.entries({
    neutral: 'neutral',
    a: 'aa',
    i: 'ih',
    u: 'ou',
    e: 'ee',
    o: 'oh',
    joy: 'happy',
    angry: 'angry',
    sorrow: 'sad',
    fun: 'relaxed',
    blink: 'blink',
    blink_l: 'blinkLeft',
    blink_r: 'blinkRight',
    lookup: 'lookUp',
    lookdown: 'lookDown',
    lookleft: 'lookLeft',
    lookright: 'lookRight',
  }),
);

export function readVrm0(json: GltfJson, warnings: Warning[]): VrmModel {
  const root = parsePart(z.looseObject({ humanoid }), json.extensions?.VRM, 'VRM');
  const part = <T extends z.ZodType>(schema: T, key: string): z.output<T> =>
    parseOptional(schema, root[key], `VRM.${key}`, warnings);
  const bones = root.humanoid.humanBones.map(({ bone, node }): [string, number] => [
    bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal'),
    node,
  ]);
  return {
    roles: readRoles(json, bones, warnings),
    expressions: readExpressions(json, part(blendShapeMaster, 'blendShapeMaster')),
    vrm: {
      version: 0,
      lookAt: readLookAt(part(firstPerson, 'firstPerson')),
      constraints: [],
      ...readSprings(json, part(secondaryAnimation, 'secondaryAnimation'), warnings),
    },
    credits: readCredits(part(meta, 'meta')),
  };
}

function readCredits(from: z.output<typeof meta>): Credits {
  return {
    title: from.title || undefined,
    authors: from.author ? [from.author] : [],
    terms: joinTerms([from.licenseName, from.otherLicenseUrl, from.otherPermissionUrl]),
  };
}

function readExpressions(
  json: GltfJson,
  from: z.output<typeof blendShapeMaster>,
): BoundExpression[] {
  const nodesOf = (mesh: number): number[] =>
    json.nodes.flatMap((node, i) => (node.mesh === mesh ? [i] : []));
  const taken = new Set<string>();
  return from.blendShapeGroups.map(
    ({ name: own, presetName, isBinary, binds, materialValues }, i) => {
      const preset = PRESETS.get(presetName?.toLowerCase() ?? '');
      const name = preset && !taken.has(preset) ? preset : own || String(i);
      taken.add(name);
      return {
        name,
        settings: { isBinary, changesMaterials: Boolean(materialValues?.length) },
        binds: (binds ?? []).flatMap(({ mesh, index, weight }) =>
          nodesOf(mesh).map((node) => ({ node, index, weight: weight / 100 })),
        ),
      };
    },
  );
}

function readLookAt(from: z.output<typeof firstPerson>): LookAt {
  const type = from.lookAtTypeName === 'BlendShape' ? 'expression' : 'bone';
  const range = (map: z.output<typeof degreeMap>): RangeMap => ({
    inputDegrees: map?.xRange ?? 90,
    output: map?.yRange ?? (type === 'bone' ? 10 : 1),
  });
  return {
    type,
    inner: range(from.lookAtHorizontalInner),
    outer: range(from.lookAtHorizontalOuter),
    down: range(from.lookAtVerticalDown),
    up: range(from.lookAtVerticalUp),
  };
}

function readSprings(
  json: GltfJson,
  from: z.output<typeof secondaryAnimation>,
  warnings: Warning[],
): { springs: Spring[]; colliders: Collider[] } {
  let broken = false;
  const exists = (index: number, list: unknown[] = json.nodes): boolean => {
    broken ||= index >= list.length;
    return index in list;
  };
  const colliders: Collider[] = [];
  const groups = from.colliderGroups.map(({ node, colliders: spheres }) =>
    (exists(node) ? spheres : []).map(({ offset: { x, y, z }, radius }) => {
      return (
        colliders.push({ shape: 'sphere', node, offset: [x, y, -z], radius, inside: false }) - 1
      );
    }),
  );
  // Every node under a listed bone is a spring joint. One listed twice belongs to its first group.
  const swinging = new Set<number>();
  const springs = from.boneGroups.map((group): Spring => {
    const { stiffiness: stiffness, gravityPower, dragForce, hitRadius, gravityDir } = group;
    const joints: SpringJoint[] = [];
    const visit = (node: number): void => {
      if (swinging.has(node)) return;
      swinging.add(node);
      const { children = [] } = json.nodes[node];
      joints.push({
        node,
        child: children[0] ?? -1,
        hitRadius,
        stiffness,
        gravityPower,
        // In world space, which is rotated 180° from the file's, X is the opposite of Unity's.
        gravityDir: [0 - gravityDir.x, gravityDir.y, gravityDir.z],
        dragForce,
      });
      for (const child of children) visit(child);
    };
    for (const node of group.bones) if (exists(node)) visit(node);
    const center = group.center ?? -1;
    return {
      name: group.comment ?? '',
      joints,
      colliders: group.colliderGroups.flatMap((i) => (exists(i, groups) ? groups[i] : [])),
      center: exists(center) ? center : -1,
    };
  });
  if (broken) warnings.push(brokenSprings());
  return { springs: springs.filter(({ joints }) => joints.length > 0), colliders };
}
