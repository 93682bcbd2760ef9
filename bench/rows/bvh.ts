import { readFileSync } from 'node:fs';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { readAsset } from '../../src/formats/table';
import { degreesBetween } from '../../src/testing/build';
import { corpusPath } from '../../src/testing/corpus';
import { type Comparison, checkSame } from '../compare';

const FILE = 'motions/bvh/mocopi_jump.bvh';

/** From the file's content in memory to a skeleton and a clip. The loader is given its text. */
export async function bvh(): Promise<Comparison> {
  const bytes = new Uint8Array(readFileSync(corpusPath(FILE)));
  const source = new TextDecoder().decode(bytes);
  const comparison = {
    numerator: () => new BVHLoader().parse(source),
    denominator: () => readAsset(bytes, FILE),
    count: 1,
  };

  const { rig, clips } = await comparison.denominator();
  const ours = new Map(
    clips[0].tracks.map((track) => [`${rig.nodes[track.target].name}.${track.channel}`, track]),
  );
  for (const { name, values } of comparison.numerator().clip.tracks) {
    if (!name.endsWith('.quaternion')) continue;
    const keys = ours.get(name.replace('.quaternion', '.rotation'))?.values ?? new Float32Array();
    checkSame(`The count of keys of ${name}`, Math.abs(keys.length - values.length), 0);
    for (let o = 0; o < keys.length; o += 4) {
      checkSame(`Degrees of ${name}`, degreesBetween(keys.subarray(o), values.subarray(o)), 0.001);
    }
  }
  return comparison;
}
