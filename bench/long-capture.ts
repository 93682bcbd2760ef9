import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { corpusPath } from '../src/testing/corpus';

const DANCE = 'motions/bvh/perfume_A_test.bvh';
const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];
/** A hand with nothing but an End Site, in the dance's header. */
const BARE_HAND = /(JOINT (Left|Right)Wrist\s+\{[^{]*?)End Site\s+\{[^}]*\}/g;

/**
 * Writes a long BVH: a captured dance at 40 fps, played forwards and backwards in turn. It has no
 * fingers. With `hasFingers` each hand gets five, whose every joint moves about all three axes.
 */
export function writeLongCapture(path: string, seconds: number, hasFingers = true): void {
  const [header, motion] = readFileSync(corpusPath(DANCE), 'utf8').split('MOTION');
  const [, frameTime, ...lines] = motion.trim().split(/\r?\n/);
  const channelsBefore = (at: number): number =>
    header.slice(0, at).match(/\b[XYZ](position|rotation)/g)?.length ?? 0;
  const hands = [...header.matchAll(BARE_HAND)].map((m) => channelsBefore(m.index + m[0].length));
  const rows = lines.map((line, frame) => {
    const values = line.trim().split(/\s+/);
    for (const column of hasFingers ? hands.toReversed() : [])
      values.splice(column, 0, fingerAngles(frame, column));
    return values.join(' ');
  });
  const cycle = [...rows, ...rows.slice(1, -1).reverse()];
  const frames = Math.round(seconds / Number(frameTime.split(':')[1])) + 1;
  const hierarchy = hasFingers
    ? header.replace(BARE_HAND, (_, wrist, side) => wrist + fingerJoints(side))
    : header;
  writeFileSync(path, `${hierarchy}MOTION\nFrames: ${frames}\n${frameTime}\n`);
  for (let left = frames; left > 0; left -= cycle.length)
    appendFileSync(path, `${cycle.slice(0, left).join('\n')}\n`);
}

function fingerJoints(side: string): string {
  const out = side === 'Left' ? 1 : -1;
  const joint = (name: string, offset: number[], inner: string): string =>
    `JOINT ${side}Hand${name}\n{\nOFFSET ${offset.join(' ')}\nCHANNELS 3 Yrotation Xrotation Zrotation\n${inner}\n}`;
  return FINGERS.map((finger, i) => {
    const bone = [3 * out, 0, i === 0 ? 2 : 0];
    const tip = joint(`${finger}3`, bone, `End Site\n{\nOFFSET ${bone.join(' ')}\n}`);
    const knuckle = [(i === 0 ? 3 : 8) * out, 0, 4 - 2 * i];
    return joint(`${finger}1`, knuckle, joint(`${finger}2`, bone, tip));
  }).join('\n');
}

/** One hand's columns. Each joint curls by up to 25° about Z, and wavers about the other axes. */
function fingerAngles(frame: number, phase: number): string {
  const angle = (k: number): number =>
    (k % 3 === 2 ? 25 : 3) * Math.sin(frame / (11 + (k % 7)) + k + phase);
  return Array.from({ length: 9 * FINGERS.length }, (_, k) => angle(k).toFixed(6)).join(' ');
}
