import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EXPORT_FORMAT_NAMES } from '../../src/bake/formats';
import { corpusPath } from '../../src/testing/corpus';
import { withCommand } from '../command';
import { writeLongCapture } from '../long-capture';

/** The built command's peak memory for 30 minutes of capture, in each format or in the one named. */

const CASES = [
  { command: 'bake', model: 'models/godette/Godette_vrm_v4.vrm', hasFingers: false },
  { command: 'convert', model: 'models/cool-loops/cool_loops.vrm', hasFingers: true },
];

/** Has a process print its processor seconds and its peak megabytes as it ends. */
const PROBE = `process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(JSON.stringify([(userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024]));
});`;

const named = EXPORT_FORMAT_NAMES.filter((format) => process.argv.includes(format));

await withCommand(async ({ folder, run }) => {
  const out = join(folder, 'out');
  writeFileSync(join(folder, 'probe.cjs'), PROBE);
  for (const { command, model, hasFingers } of CASES) {
    writeLongCapture(join(folder, 'take.bvh'), 30 * 60, hasFingers);
    const characters = [{ model: corpusPath(model), layers: [{ strips: [{ file: 'take.bvh' }] }] }];
    writeFileSync(join(folder, 'take.kasane.json'), JSON.stringify({ kasane: 2, characters }));
    console.log(`${command}, on ${basename(model)}, ${hasFingers ? 'with' : 'without'} fingers`);
    for (const format of named.length > 0 ? named : EXPORT_FORMAT_NAMES) {
      const words =
        command === 'bake'
          ? ['take.kasane.json', '-o', `out/take.${format}`]
          : ['take.bvh', '--model', corpusPath(model), '--to', format, '-o', 'out'];
      mkdirSync(out);
      const printed = run(
        [command, ...words, '--fps', '30', '--no-physics'],
        ['-r', './probe.cjs'],
      );
      const [seconds, megabytes]: number[] = JSON.parse(printed.slice(printed.lastIndexOf('[')));
      const bytes = readdirSync(out).reduce((sum, name) => sum + statSync(join(out, name)).size, 0);
      rmSync(out, { recursive: true });
      const figures = `${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB at peak`;
      console.log(`  ${format.padEnd(6)}${figures}, ${(bytes / 2 ** 20).toFixed(0)} MB written`);
    }
  }
});
