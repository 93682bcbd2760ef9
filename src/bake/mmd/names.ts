import { decodeField } from '../../base/name-field';
import { type Warning, warning } from '../../base/problem';
import { encodeShiftJis } from '../../base/shift-jis';
import { listNames, text } from '../../base/text';
import { fitsVpd } from '../../formats/vpd/write';
import { KEY_NAME_BYTES } from '../../rig/mmd/names';
import { warnOfLostBones, warnOfLostMorphs } from '../losses';
import type { MmdSamples } from './samples';

/** The morphs that most MMD models have, in their usual spelling, with mixed character widths. */
export const STANDARD_MORPHS: readonly string[] = [
  ...['あ', 'い', 'う', 'え', 'お', 'にやり', '∧'],
  ...['まばたき', '笑い', 'ウィンク', 'ウィンク右', 'ウィンク２', 'ｳｨﾝｸ２右'],
  ...['なごみ', 'はぅ', 'じと目', 'びっくり'],
  ...['怒り', '困る', 'にこり', '上', '下'],
];

/** A format's limits on names. */
export interface NameRules {
  format: 'VMD' | 'VPD';
  /** A name is truncated to this many bytes of Shift_JIS. */
  bytes: number;
  /** Whether a name can be written at all, even truncated. */
  allows(name: string): boolean;
  /** Whether a name reads back unchanged. */
  fits(name: string): boolean;
}

function rulesOf(
  format: NameRules['format'],
  bytes: number,
  allows: NameRules['allows'],
): NameRules {
  const fits = (name: string): boolean =>
    allows(name) && decodeField(encodeShiftJis(name).subarray(0, bytes)).name === name;
  return { format, bytes, allows, fits };
}

export const VMD_NAMES = rulesOf('VMD', KEY_NAME_BYTES, (name) => name !== '');
export const VPD_NAMES = rulesOf('VPD', Number.POSITIVE_INFINITY, fitsVpd);

/**
 * Removes the bones and morphs that a file cannot address. MMD applies a key to the first bone
 * whose truncated name matches, so the keys of a later bone would move the earlier one.
 */
export function dropUnaddressable(samples: MmdSamples, rules: NameRules): void {
  const { rig, boneTracks, view, warnings } = samples;
  const bones = classifyNames(rig.nodes, [...boneTracks.keys()], rules);
  const faces = classifyNames(
    rig.morphs,
    samples.morphs.map(({ target }) => target),
    rules,
  );
  for (const node of bones.dropped) boneTracks.delete(node);
  samples.morphs = samples.morphs.filter(({ target }) => !faces.dropped.has(target));
  if (view.rig === rig) {
    view.bones = view.bones.filter(([node]) => !bones.dropped.has(node));
    view.morphs = view.morphs.filter((morph) => !faces.dropped.has(morph));
  }
  warnings.push(
    ...warnOfClashes([...bones.clashes, ...faces.clashes], rules),
    ...warnOfLostBones(rig, bones.refused, rules.format),
    ...warnOfLostMorphs(
      faces.refused.map((morph) => rig.morphs[morph].name || `#${morph + 1}`),
      rules.format,
    ),
  );
}

interface NameClasses {
  dropped: Set<number>;
  refused: number[];
  /** The name that is left out, and the earlier name that it collides with. */
  clashes: [string, string][];
}

function classifyNames(
  all: readonly { name: string }[],
  used: number[],
  rules: NameRules,
): NameClasses {
  const truncated = all.map(({ name }) => encodeShiftJis(name).subarray(0, rules.bytes).join());
  const refused = used.filter((i) => !rules.allows(all[i].name));
  const shadowed = used.filter(
    (i) => !refused.includes(i) && truncated.indexOf(truncated[i]) !== i,
  );
  return {
    dropped: new Set([...refused, ...shadowed]),
    refused,
    clashes: shadowed.map((i) => [all[i].name, all[truncated.indexOf(truncated[i])].name]),
  };
}

function warnOfClashes(clashes: NameClasses['clashes'], { format }: NameRules): Warning[] {
  if (clashes.length === 0) return [];
  const pairs = listNames(clashes.map(([later, first]) => `${later} = ${first}`));
  const what = text`These names are the same in a ${format}, so the first of each pair is left out: ${pairs}.`;
  return [warning('names-collide', what)];
}
