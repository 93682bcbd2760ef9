import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { folderHost } from '../../src/cli/files';
import { restoreProject } from '../../src/project/restore';
import { createPose } from '../../src/rig/pose';
import { createLibrary } from '../../src/runtime/library';
import { loadCharacter } from '../../src/runtime/load';
import { SPECIMENS } from '../../src/testing/specimens';
import { writeLongTake } from '../long-take';

/** Peak memory to open and scrub a 200 MB BVH: on a VRM, or with the word `own` on itself. */

const MEGABYTE = 2 ** 20;
const SEEKS = 10_000;

const folder = mkdtempSync(join(tmpdir(), 'kasane-'));
try {
  writeLongTake(join(folder, 'take.bvh'));
  writeFileSync(join(folder, 'a.vrm'), SPECIMENS['a.vrm']);
  const model = process.argv.includes('own') ? 'take.bvh' : 'a.vrm';
  const layers = [{ strips: [{ file: 'take.bvh' }] }];
  const project = restoreProject({ kasane: 1, characters: [{ model, layers }] });
  const before = process.cpuUsage();
  const { evaluator } = await loadCharacter(createLibrary(folderHost(folder)), project);
  const { user, system } = process.cpuUsage(before);
  const pose = createPose(evaluator.rig);
  for (let i = 0; i < SEEKS; i++) {
    evaluator.poseAt(pose, ((i * Math.SQRT2) % 1) * evaluator.durationSeconds);
  }
  console.log({
    model,
    fileMegabytes: Math.round(statSync(join(folder, 'take.bvh')).size / MEGABYTE),
    minutes: Math.round(evaluator.durationSeconds / 60),
    cpuSecondsToOpen: (user + system) / 1e6,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  });
} finally {
  rmSync(folder, { recursive: true });
}
