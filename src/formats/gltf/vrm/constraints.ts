import { z } from 'zod';
import { type Warning, warning } from '../../../base/problem';
import { listNames, text } from '../../../base/text';
import type { Vec3 } from '../../../rig/math';
import type { RigNode } from '../../../rig/rig';
import type { Constraint } from '../../../rig/vrm/types';
import type { GltfJson } from '../schema';
import { parseOptional } from './model';

const KEY = 'VRMC_node_constraint';

const link = z.object({ source: z.int(), weight: z.number().min(0).max(1).default(1) });
const extension = z.object({
  constraint: z
    .object({
      rotation: link.optional(),
      roll: link.extend({ rollAxis: z.enum(['X', 'Y', 'Z']) }).optional(),
      aim: link.extend({ aimAxis: z.string().regex(/^(Positive|Negative)[XYZ]$/) }).optional(),
    })
    .default({}),
});

/** The nodes' constraints, each after those that it depends on. */
export function readConstraints(
  json: GltfJson,
  nodes: RigNode[],
  warnings: Warning[],
): Constraint[] {
  const waiting = new Map<number, Constraint>();
  for (const [node, { extensions }] of json.nodes.entries()) {
    if (!extensions?.[KEY]) continue;
    const { constraint } = parseOptional(extension, extensions[KEY], KEY, warnings);
    const read = readConstraint(node, constraint);
    if (read) waiting.set(node, read);
  }

  const lineage = (node: number): number[] =>
    node < 0 ? [] : [node, ...lineage(nodes[node].parent)];
  const inputs = ({ kind, node, source }: Constraint): number[] =>
    kind === 'aim' ? [...lineage(source), ...lineage(nodes[node].parent)] : [source];
  const ordered: Constraint[] = [];
  for (let before = -1; before < ordered.length; ) {
    before = ordered.length;
    for (const [node, constraint] of waiting) {
      if (!(constraint.source in nodes) || inputs(constraint).some((n) => waiting.has(n))) continue;
      ordered.push(constraint);
      waiting.delete(node);
    }
  }
  if (waiting.size > 0) {
    const names = listNames([...waiting.keys()].map((node) => nodes[node].name));
    warnings.push(
      warning(
        'constraints-skipped',
        text`The constraints on these nodes depend on each other or on no node, and were left out: ${names}.`,
      ),
    );
  }
  return ordered;
}

function readConstraint(
  node: number,
  { rotation, roll, aim }: z.output<typeof extension>['constraint'],
): Constraint | undefined {
  if (roll) {
    return {
      kind: 'roll',
      node,
      source: roll.source,
      weight: roll.weight,
      axis: axis(roll.rollAxis),
    };
  }
  if (aim)
    return { kind: 'aim', node, source: aim.source, weight: aim.weight, axis: axis(aim.aimAxis) };
  return rotation && { kind: 'rotation', node, ...rotation };
}

/** The vector of a name such as `Y` or `NegativeX`. */
function axis(name: string): Vec3 {
  const vector: Vec3 = [0, 0, 0];
  vector['XYZ'.indexOf(name.slice(-1))] = name.startsWith('Negative') ? -1 : 1;
  return vector;
}
