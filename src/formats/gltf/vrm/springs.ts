import { z } from 'zod';
import type { Warning } from '../../../base/problem';
import type { Collider, Spring } from '../../../rig/vrm/types';
import { type GltfJson, vec3 } from '../schema';
import { brokenSprings, parseOptional } from './model';

/** The `VRMC_springBone` extension of VRM 1.0, with its extended colliders. */

const zero = z.number().default(0);
const point = vec3.default([0, 0, 0]);
const indices = z.array(z.int()).default([]);
const sphere = z.object({ offset: point, radius: zero, inside: z.boolean().default(false) });

const shape = z.object({
  sphere: sphere.optional(),
  capsule: sphere.extend({ tail: point }).optional(),
  plane: z.object({ offset: point, normal: vec3.default([0, 0, 1]) }).optional(),
});

const collider = z.object({
  node: z.int(),
  shape: shape.optional(),
  extensions: z
    .object({ VRMC_springBone_extended_collider: z.object({ shape }).optional() })
    .optional(),
});

const joint = z.object({
  node: z.int(),
  hitRadius: zero,
  stiffness: z.number().default(1),
  gravityPower: zero,
  gravityDir: vec3.default([0, -1, 0]),
  dragForce: z.number().default(0.5),
});

const springBone = z.object({
  colliders: z.array(collider).default([]),
  colliderGroups: z.array(z.object({ colliders: indices })).default([]),
  springs: z
    .array(
      z.object({
        name: z.string().nullish(),
        joints: z.array(joint).default([]),
        colliderGroups: indices,
        center: z.int().default(-1),
      }),
    )
    .default([]),
});

export function readSprings(
  json: GltfJson,
  warnings: Warning[],
): { springs: Spring[]; colliders: Collider[] } {
  const key = 'VRMC_springBone';
  const from = parseOptional(springBone, json.extensions?.[key], key, warnings);
  let broken = false;
  const exists = (index: number, list: unknown[] = json.nodes): boolean => {
    broken ||= !(index in list);
    return index in list;
  };

  const colliders: Collider[] = [];
  const kept = from.colliders.map((entry) => {
    const read = exists(entry.node) ? readCollider(entry) : undefined;
    broken ||= !read;
    return read ? [colliders.push(read) - 1] : [];
  });
  const groups = from.colliderGroups.map((group) =>
    group.colliders.flatMap((i) => (exists(i, kept) ? kept[i] : [])),
  );
  const springs = from.springs.map(({ name, joints, colliderGroups, center }): Spring => {
    const chain = joints.filter(({ node }) => exists(node));
    return {
      name: name ?? '',
      // A chain's last joint only marks the tail of the one before it.
      joints: chain.slice(0, -1).map((settings, i) => ({ ...settings, child: chain[i + 1].node })),
      colliders: colliderGroups.flatMap((i) => (exists(i, groups) ? groups[i] : [])),
      center: center >= 0 && exists(center) ? center : -1,
    };
  });
  if (broken) warnings.push(brokenSprings());
  return { springs: springs.filter(({ joints }) => joints.length > 0), colliders };
}

function readCollider(from: z.output<typeof collider>): Collider | undefined {
  const { node, extensions } = from;
  const given = extensions?.VRMC_springBone_extended_collider?.shape ?? from.shape;
  if (given?.sphere) return { shape: 'sphere', node, ...given.sphere };
  if (given?.capsule) return { shape: 'capsule', node, ...given.capsule };
  return given?.plane && { shape: 'plane', node, ...given.plane };
}
