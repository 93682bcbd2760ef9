import { mkdirSync, writeFileSync } from 'node:fs';
import { writeLongTake } from '../long-take';
import { heavyPmx, longDance, PMX_TEXTURES } from './heavy-mmd';
import { heavyPath } from './heavy-path';
import { heavyVrm } from './heavy-vrm';
import { grainyPng } from './shapes';

/** Writes the files that are larger than any in the corpus. */

const png = grainyPng();
const files = { 'heavy.vrm': heavyVrm(png), 'pmx/heavy.pmx': heavyPmx(), 'dance.vmd': longDance() };
mkdirSync(heavyPath('pmx'), { recursive: true });
for (const name of PMX_TEXTURES) writeFileSync(heavyPath(`pmx/${name}`), png);
for (const [name, bytes] of Object.entries(files)) {
  writeFileSync(heavyPath(name), bytes);
  console.log(`${name}: ${(bytes.length / 1e6).toFixed(1)} MB`);
}
writeLongTake(heavyPath('take.bvh'));
