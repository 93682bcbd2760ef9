import { execFileSync } from 'node:child_process';
import { bake } from '../src/bake/bake';
import { exportFormatOf } from '../src/bake/formats';
import { corpusLibrary, projectOf } from '../src/testing/library';

/**
 * Processor time and peak memory of a 3 and a 30 minute export at 1 mm, each in a process of its own.
 * Run with `npx tsx bench/export-length.ts [EXTENSION] [physics]`.
 */

const [extension = 'glb', physics = '', minutes] = process.argv.slice(2);

if (minutes) {
  const strips = [{ file: 'motions/vmd/wavefile_v2.vmd', loop: -1 }];
  const duration = 60 * Number(minutes);
  const project = projectOf('models/gene/Gene_light.pmx', [{ strips }], { duration });
  const before = process.cpuUsage();
  await bake(corpusLibrary(), project, {
    format: exportFormatOf(`.${extension}`) ?? 'glb',
    name: 'Dance',
    toleranceMm: 1,
    physics: physics === 'physics',
  });
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify([(user + system) / 1e6, process.resourceUsage().maxRSS / 1024]));
} else {
  const [short, long] = ['3', '30'].map((length): [seconds: number, megabytes: number] => {
    const words = [...process.execArgv, process.argv[1], extension, physics, length];
    return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
  });
  for (const [i, unit] of ['s', 'MB'].entries()) {
    const ratio = (long[i] / short[i]).toFixed(1);
    console.log(`${short[i].toFixed(1)} ${unit} → ${long[i].toFixed(1)} ${unit} (${ratio} times)`);
  }
}
