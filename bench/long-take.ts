import { appendFileSync, writeFileSync } from 'node:fs';
import { SPECIMENS } from '../src/testing/specimens';

const BYTES = 200 * 2 ** 20;

/** A 200 MB BVH: the specimen's skeleton at 120 frames a second, with every channel moving. */
export function writeLongTake(path: string): void {
  const [hierarchy, motion] = new TextDecoder().decode(SPECIMENS['a.bvh']).split('MOTION');
  const width = motion.trim().split('\n')[2].split(' ').length;
  const value = (frame: number, k: number): number =>
    Math.sin((Math.PI * frame) / 60 + k) * (k < 3 ? 0.05 : 20) + Number(k === 1);
  const rows = Array.from({ length: 1200 }, (_, frame) =>
    Array.from({ length: width }, (_, k) => value(frame, k).toFixed(3)).join(' '),
  );
  const block = `${rows.join('\n')}\n`;
  const blocks = Math.ceil(BYTES / block.length);
  writeFileSync(path, `${hierarchy}MOTION\nFrames: ${blocks * 1200}\nFrame Time: ${1 / 120}\n`);
  for (let i = 0; i < blocks; i++) appendFileSync(path, block);
}
