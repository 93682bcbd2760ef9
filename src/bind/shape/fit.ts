import { Vector3 } from 'three';
import type { Rig } from '../../rig/rig';
import type { Role } from '../../rig/roles';
import { type SkinnedMesh, skinVertices } from '../../rig/skinned-mesh';
import { createWorld } from '../../rig/world';
import { isTrunk, type PosedPart } from './assemble';
import { fleshRoles } from './flesh';
import { boundedHull } from './hull';
import type { TPosed } from './t-posed';

export function fittedParts(rig: Rig, body: TPosed, mesh: SkinnedMesh): PosedPart[] {
  const roles = fleshRoles(rig, mesh);
  const rest = skinVertices(mesh, createWorld(rig));
  const points = new Map<Role, number[]>();
  const [point, other] = [new Vector3(), new Vector3()];
  const add = (role: Role | undefined, at: Vector3): void => {
    const joint = role && body.joints[role];
    if (!joint || !Number.isFinite(at.lengthSq())) return;
    if (!points.has(role)) points.set(role, []);
    points.get(role)?.push(...at.applyMatrix4(joint.fromRest));
  };
  for (const [vertex, role] of roles.entries()) add(role, point.fromArray(rest, 3 * vertex));
  const { indices } = mesh;
  for (let i = 0; i < indices.length; i++) {
    const [a, b] = [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
    if (roles[a] === roles[b] || !roles[a] || !roles[b]) continue;
    point.fromArray(rest, 3 * a).lerp(other.fromArray(rest, 3 * b), 0.5);
    add(roles[a], point.clone());
    add(roles[b], point);
  }
  return [...points].flatMap(([role, own]) => {
    const hasSole = /(Foot|Toes)$/.test(role);
    const isLarge = hasSole || isTrunk(role) || role.endsWith('UpperLeg');
    const hull = boundedHull(own, isLarge ? 40 : /(Arm|Leg|Hand)$/.test(role) ? 24 : 10, hasSole);
    return hull ? [{ role, hull }] : [];
  });
}
