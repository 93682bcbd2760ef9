import { clamp } from './math';
import type { Expression, Morph, Rig } from './rig';

type Override = Exclude<keyof Expression, 'isBinary' | 'changesMaterials'>;

/** The VRM expressions that others can suppress, and the setting that does it. */
const SUPPRESSED_BY = new Map<string, Override>([
  ...['blink', 'blinkLeft', 'blinkRight'].map((name) => [name, 'overrideBlink'] as const),
  ...['lookUp', 'lookDown', 'lookLeft', 'lookRight'].map((n) => [n, 'overrideLookAt'] as const),
  ...['aa', 'ih', 'ou', 'ee', 'oh'].map((name) => [name, 'overrideMouth'] as const),
]);

/**
 * Turns keyed morph weights into those that the meshes show: VRM expressions obey `isBinary` and
 * each other's overrides, then expressions and groups add to their members.
 * `out` is not `keyed`. Allocates nothing.
 */
export function resolveMorphs(out: Float64Array, rig: Rig, keyed: Float64Array): void {
  const { morphs } = rig;
  out.set(keyed);
  for (let i = 0; i < morphs.length; i++) {
    let weight = keyed[i];
    if (weight === 0) continue;
    const { expression, flip, members, name } = morphs[i];
    if (expression) {
      const override = SUPPRESSED_BY.get(name);
      const left = override ? shareLeft(morphs, keyed, override) : 1;
      weight = expression.isBinary && left < 1 ? 0 : shown(expression, weight) * left;
      out[i] = weight;
    }
    if (!members) continue;
    if (flip) {
      const picked = Math.min(Math.floor(weight * (members.length + 1)), members.length) - 1;
      if (picked >= 0) out[members[picked].morph] += members[picked].weight;
    } else {
      for (const member of members) out[member.morph] += weight * member.weight;
    }
  }
}

function shown({ isBinary }: Expression, weight: number): number {
  return isBinary ? Number(weight > 0.5) : clamp(weight, 0, 1);
}

function shareLeft(morphs: Morph[], keyed: Float64Array, override: Override): number {
  let left = 1;
  for (let i = 0; i < morphs.length; i++) {
    const { expression } = morphs[i];
    if (!expression || expression[override] === 'none') continue;
    const weight = shown(expression, keyed[i]);
    left -= expression[override] === 'block' ? Number(weight > 0) : weight;
  }
  return Math.max(0, left);
}

/** The rig's morph names, each once, in the file's order. */
export function morphNames(rig: Rig): string[] {
  return [...new Set(rig.morphs.map(({ name }) => name))];
}
