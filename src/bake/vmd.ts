import { warning } from '../base/problem';
import { text } from '../base/text';
import { countKeys, encodeVmd } from '../formats/vmd/write';
import { listKeys, toMotion, type VmdPart } from './mmd/keys';
import { VMD_NAMES } from './mmd/names';
import { isLoadable, MOST_KEYS, splitIntoParts } from './mmd/parts';
import { headerOf, prepareSamples } from './mmd/prepare';
import { chooseBoneKeys } from './mmd/reduce';
import { within } from './progress';
import type { Writer } from './writer';

export const writeVmd: Writer = async (request) => {
  const { name, model, segments, toleranceMetres, options, onProgress } = request;
  const goals = { legs: options.legs ?? 'ik', hasSwitches: true };
  const samples = prepareSamples(model, segments[0], VMD_NAMES, goals, within(onProgress, 0, 0.3));
  const fitted = chooseBoneKeys(samples, toleranceMetres, within(onProgress, 0.3, 0.9));
  const whole = listKeys(samples, fitted.bones, toleranceMetres, 0, samples.frames - 1);
  const parts =
    (options.parts ?? true)
      ? splitIntoParts(samples, fitted, whole, toleranceMetres, within(onProgress, 0.9, 1))
      : [whole];

  const boneKeys = countKeys(parts.flatMap(({ bones }) => bones));
  const morphKeys = countKeys(parts.flatMap(({ morphs }) => morphs));
  const warnings = [...samples.warnings];
  if (!parts.every(isLoadable)) {
    warnings.push(
      warning(
        'too-many-keys',
        text`It has ${boneKeys} bone keys and ${morphKeys} morph keys, and MMD loads at most ${MOST_KEYS.bones} and ${MOST_KEYS.morphs}. Raise the tolerance, or export it in numbered parts.`,
      ),
    );
  }
  const digits = String(parts.length).length;
  const encode = (part: VmdPart): Uint8Array =>
    encodeVmd({ ...toMotion(samples, part), ...headerOf(model) });
  return {
    files:
      parts.length === 1
        ? [{ name: `${name}.vmd`, bytes: encode(whole) }]
        : parts.map((part, i) => ({
            name: `${name}_${String(i + 1).padStart(digits, '0')}.vmd`,
            // Half an hour with fingers is 300 MB, four times what it is encoded from.
            get bytes() {
              return encode(part);
            },
          })),
    warnings,
    counts: [
      { label: text`Bone keys`, value: boneKeys },
      { label: text`Morph keys`, value: morphKeys },
    ],
    coverage: [samples.coverage],
  };
};
