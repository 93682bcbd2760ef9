import { type Text, text } from '../base/text';
import type { BakeResult, Deviation } from './options';

/** The report on an export, shared by the dialog and the command line. */

export function sizeText(byteCount: number): Text {
  return byteCount < 1e6
    ? text`${Math.ceil(byteCount / 1e3)} kB`
    : text`${(byteCount / 1e6).toFixed(1)} MB`;
}

/** A morph weight error below this is not reported. */
const INVISIBLE_WEIGHT = 0.0005;

/** The result of reading back. The clip is named only if there were `several`. */
export function checkTexts(
  { worstBone, worstMorph }: Pick<BakeResult, 'worstBone' | 'worstMorph'>,
  several = false,
): Text[] {
  const place = ({ name, frame, clip }: Deviation): Text =>
    several ? text`${name}, frame ${frame} of ${clip}` : text`${name}, frame ${frame}`;
  const texts: Text[] = [];
  if (worstBone) {
    const mm = worstBone.error.toFixed(worstBone.error < 0.1 ? 3 : 2);
    texts.push(text`Read back: the worst error is ${mm} mm (${place(worstBone)}).`);
  }
  if (worstMorph && (worstMorph.error >= INVISIBLE_WEIGHT || !worstBone)) {
    const weight = worstMorph.error.toFixed(3);
    texts.push(text`The worst error in a morph's weight is ${weight} (${place(worstMorph)}).`);
  }
  return texts;
}
