import { basename } from 'node:path';
import { corpusLibrary } from '../../src/testing/library';
import { measurePlanting } from '../../src/testing/planting';
import { PAIRS, PMX, VRM } from '../../src/testing/transitions';

/** What `plantFeet` does to single clips, measured on the skinned mesh. */

const STRIPS = [
  { ...PAIRS[1].strips[0], in: 0.1 },
  PAIRS[1].strips[1],
  PAIRS[3].strips[0],
  PAIRS[0].strips[1],
  { file: 'motions/vmd/wavefile_v2.vmd' },
];

console.log('Bend added, degrees / kink added, mm / sink, mm / slide, mm');
for (const fitBody of [false, true]) {
  for (const strip of STRIPS) {
    const cells: string[] = [];
    for (const model of [PAIRS[0].own, VRM, PMX]) {
      const figures = await measurePlanting(corpusLibrary(), model, { ...strip, fitBody });
      const { bendDegrees, kinkMetres, sinkMetres, slideMetres } = figures;
      const millimetres = [kinkMetres, sinkMetres, slideMetres].map((metres) => 1000 * metres);
      cells.push([bendDegrees, ...millimetres].map((value) => value.toFixed(1)).join(' / '));
    }
    console.log([basename(strip.file ?? ''), fitBody ? 'fitted' : 'plain', ...cells].join('\t'));
  }
}
