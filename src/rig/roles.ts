/** The humanoid bones of VRM 1.0: the vocabulary through which any two humanoids are matched. */

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'] as const;
const LEG = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const;
const ARM = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'] as const;

/** Each finger's joints from the wrist outwards, without their side. */
export const FINGERS = [
  ['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
  ['IndexProximal', 'IndexIntermediate', 'IndexDistal'],
  ['MiddleProximal', 'MiddleIntermediate', 'MiddleDistal'],
  ['RingProximal', 'RingIntermediate', 'RingDistal'],
  ['LittleProximal', 'LittleIntermediate', 'LittleDistal'],
] as const;

export type SidedPart = (typeof LEG | typeof ARM | (typeof FINGERS)[number])[number] | 'Eye';
export type Role = (typeof TRUNK)[number] | `${Side}${SidedPart}`;

/** The node that plays each role. */
export type Roles = Partial<Record<Role, number>>;

const parents = new Map<Role, Role | undefined>();

function chain(from: Role | undefined, roles: readonly Role[]): void {
  for (const [i, role] of roles.entries()) parents.set(role, i === 0 ? from : roles[i - 1]);
}

chain(undefined, TRUNK);
for (const side of SIDES) {
  const sided = (parts: readonly SidedPart[]): Role[] => parts.map((p): Role => `${side}${p}`);
  chain('head', sided(['Eye']));
  chain('hips', sided(LEG));
  chain('upperChest', sided(ARM));
  for (const finger of FINGERS) chain(`${side}Hand`, sided(finger));
}

/** Every role, parents first. */
export const ROLES: readonly Role[] = [...parents.keys()];

export function isRole(name: string): name is Role {
  return parents.has(name as Role);
}

/** The role above `role` on a complete humanoid. */
export function parentRole(role: Role): Role | undefined {
  return parents.get(role);
}

/** The same role on the other side of the body, or `role` itself if it has no side. */
export function oppositeRole(role: Role): Role {
  return role.replace(/^left|^right/, (side) => (side === 'left' ? 'right' : 'left')) as Role;
}

/** Whether `role` is `top` or hangs from it. */
export function isWithinRole(role: Role, top: Role): boolean {
  const parent = parentRole(role);
  return role === top || (parent !== undefined && isWithinRole(parent, top));
}

/** The roles that are present, with their nodes, parents first. */
export function roleEntries(roles: Roles): [Role, number][] {
  const entries: [Role, number][] = [];
  for (const role of ROLES) {
    const node = roles[role];
    if (node !== undefined) entries.push([role, node]);
  }
  return entries;
}
