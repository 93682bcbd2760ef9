import type { z } from 'zod';
import { InputError, type Warning, warning } from '../../../base/problem';
import { listNames, text } from '../../../base/text';
import type { Expression, Morph } from '../../../rig/rig';
import { isRole, type Roles } from '../../../rig/roles';
import { createExpression } from '../../../rig/vrm/expressions';
import type { VrmRig } from '../../../rig/vrm/types';
import type { Credits } from '../../asset';
import { morphsByNode } from '../nodes';
import { type GltfJson, parsePart } from '../schema';

/** What a VRM 0.x or 1.0 extension says about a model. */
export interface VrmModel {
  roles: Roles;
  expressions: BoundExpression[];
  vrm: VrmRig;
  credits: Credits;
}

export interface BoundExpression {
  name: string;
  settings: Partial<Expression>;
  binds: { node: number; index: number; weight: number }[];
}

/** Parses an optional part of an extension. If it is absent or damaged, defaults are used. */
export function parseOptional<T extends z.ZodType>(
  schema: T,
  value: unknown,
  key: string,
  warnings: Warning[],
): z.output<T> {
  try {
    return parsePart(schema, value ?? {}, key);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = error.problem.text;
    warnings.push(
      warning('vrm-part-skipped', text`The VRM data in "${key}" was ignored. ${cause}`),
    );
    return schema.parse({});
  }
}

/** Keeps the humanoid bones that are known roles on real nodes. */
export function readRoles(
  json: GltfJson,
  bones: [name: string, node: number][],
  warnings: Warning[],
): Roles {
  const roles: Roles = {};
  const skipped: string[] = [];
  for (const [name, node] of bones) {
    if (node < 0) continue; // How exporters mark an optional bone that is absent.
    if (isRole(name) && node in json.nodes && roles[name] === undefined) roles[name] = node;
    else skipped.push(name);
  }
  if (skipped.length > 0) {
    warnings.push(
      warning(
        'roles-skipped',
        text`These humanoid bones are unknown, repeated or on no node: ${listNames(skipped)}.`,
      ),
    );
  }
  return roles;
}

/** The rig's morphs: expressions first, then the morph targets that they drive. */
export function linkExpressions(
  expressions: BoundExpression[],
  targets: Morph[],
  warnings: Warning[],
): Morph[] {
  const byNode = morphsByNode(targets);
  const broken = new Set<string>();
  const linked = expressions.map(({ name, settings, binds }): Morph => {
    const members = binds.flatMap(({ node, index, weight }) => {
      const target = byNode.get(node)?.[index];
      if (target !== undefined) return [{ morph: expressions.length + target, weight }];
      broken.add(name);
      return [];
    });
    return { ...createExpression(name, settings), members };
  });
  if (broken.size > 0) {
    warnings.push(
      warning(
        'expression-unbound',
        text`These expressions refer to morph targets that do not exist: ${listNames([...broken])}.`,
      ),
    );
  }
  return [...linked, ...targets];
}

export function brokenSprings(): Warning {
  return warning(
    'springs-skipped',
    text`Some spring bones or colliders refer to things that do not exist, and were left out.`,
  );
}

/** Joins the licence terms that are present into one line. */
export function joinTerms(terms: (string | null | undefined)[]): string | undefined {
  return [...new Set(terms.filter(Boolean))].join('; ') || undefined;
}
