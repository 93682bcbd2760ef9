import { bake } from '../src/bake/bake';
import { exportFormatOf } from '../src/bake/formats';
import { loadCharacter } from '../src/runtime/load';
import { corpusLibrary, projectOf } from '../src/testing/library';

/**
 * Exports the looped dance at 1 mm, and prints the processor seconds and the peak megabytes.
 * It is a program of its own because a process has only one peak.
 */

const [extension, physics, minutes] = process.argv.slice(2);
const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', loop: -1 }];
const duration = 60 * Number(minutes);
const project = projectOf('models/gene/Gene_light.pmx', [{ strips }], { duration });
// Reading and binding cost the same at any length, and would lower the ratio.
await loadCharacter(corpusLibrary(), project);
const before = process.cpuUsage();
await bake(corpusLibrary(), project, {
  format: exportFormatOf(`.${extension}`) ?? 'glb',
  name: 'Dance',
  toleranceMm: 1,
  physics: physics === 'true',
});
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify([(user + system) / 1e6, process.resourceUsage().maxRSS / 1024]));
