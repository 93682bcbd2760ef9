import { type Text, text } from '../../base/text';
import type { Mask } from '../../project/schema';

export interface MaskPreset {
  label: Text;
  /** Written as roles, so that it still holds when the character is swapped. */
  mask: Mask | undefined;
}

export const UPPER_BODY: MaskPreset = { label: text`Upper body`, mask: { list: ['spine'] } };

export const MASK_PRESETS: readonly MaskPreset[] = [
  { label: text`Whole body`, mask: undefined },
  UPPER_BODY,
  { label: text`Lower body`, mask: { list: ['hips'], notlist: ['spine'] } },
  { label: text`Left arm`, mask: { list: ['leftShoulder'] } },
  { label: text`Right arm`, mask: { list: ['rightShoulder'] } },
  { label: text`Hands`, mask: { list: ['leftHand', 'rightHand'] } },
  { label: text`Head`, mask: { list: ['neck'] } },
  { label: text`Face`, mask: { list: [], face: true } },
];

export function presetOf(mask: Mask | undefined): MaskPreset | undefined {
  return MASK_PRESETS.find((preset) => keyOf(preset.mask) === keyOf(mask));
}

/** A few words for a layer's header. */
export function describeMask(mask: Mask | undefined): Text {
  const bones = mask?.face === true ? presetOf({ ...mask, face: undefined })?.label : undefined;
  return presetOf(mask)?.label ?? (bones ? text`${bones} + face` : text`Custom mask`);
}

function keyOf({ list, notlist = [], weights = {}, face }: Mask = {}): string {
  return JSON.stringify([list?.toSorted(), notlist.toSorted(), weights, face]);
}
