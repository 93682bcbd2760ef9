import type { Expression, FaceGroup, Morph } from '../rig';

const GROUPS: Record<Exclude<FaceGroup, 'brows'>, string[]> = {
  mouth: ['aa', 'ih', 'ou', 'ee', 'oh'],
  eyes: ['blink', 'blinkLeft', 'blinkRight', 'lookUp', 'lookDown', 'lookLeft', 'lookRight'],
};

/** A VRM expression under its 1.0 name, with the specification's defaults for what is not given. */
export function createExpression(name: string, settings: Partial<Expression> = {}): Morph {
  const group = (['mouth', 'eyes'] as const).find((part) => GROUPS[part].includes(name));
  const expression: Expression = {
    isBinary: false,
    overrideBlink: 'none',
    overrideLookAt: 'none',
    overrideMouth: 'none',
    ...settings,
  };
  return { name, expression, ...(group ? { group } : {}) };
}
