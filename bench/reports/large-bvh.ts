import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { folderHost } from '../../src/cli/files';
import { createPose } from '../../src/core/pose';
import { restoreProject } from '../../src/project/restore';
import { createLibrary } from '../../src/runtime/library';
import { loadCharacter } from '../../src/runtime/load';
import { SPECIMENS } from '../../src/testing/specimens';

/** Peak memory to open and scrub a 200 MB BVH: on a VRM, or with the word `own` on itself. */

const MEGABYTE = 2 ** 20;
const SEEKS = 10_000;

/** The specimen's skeleton at 120 frames a second, with every channel moving. */
function writeTake(path: string): void {
  const [hierarchy, motion] = new TextDecoder().decode(SPECIMENS['a.bvh']).split('MOTION');
  const width = motion.trim().split('\n')[2].split(' ').length;
  const value = (frame: number, k: number): number =>
    Math.sin((Math.PI * frame) / 60 + k) * (k < 3 ? 0.05 : 20) + Number(k === 1);
  const rows = Array.from({ length: 1200 }, (_, frame) =>
    Array.from({ length: width }, (_, k) => value(frame, k).toFixed(3)).join(' '),
  );
  const block = `${rows.join('\n')}\n`;
  const blocks = Math.ceil((200 * MEGABYTE) / block.length);
  writeFileSync(path, `${hierarchy}MOTION\nFrames: ${blocks * 1200}\nFrame Time: ${1 / 120}\n`);
  for (let i = 0; i < blocks; i++) appendFileSync(path, block);
}

const folder = mkdtempSync(join(tmpdir(), 'kasane-'));
try {
  writeTake(join(folder, 'take.bvh'));
  writeFileSync(join(folder, 'a.vrm'), SPECIMENS['a.vrm']);
  const model = process.argv.includes('own') ? 'take.bvh' : 'a.vrm';
  const layers = [{ strips: [{ file: 'take.bvh' }] }];
  const project = restoreProject({ kasane: 1, characters: [{ model, layers }] });
  const before = process.cpuUsage();
  const { performer } = await loadCharacter(createLibrary(folderHost(folder)), project);
  const { user, system } = process.cpuUsage(before);
  const pose = createPose(performer.rig);
  for (let i = 0; i < SEEKS; i++) {
    performer.poseAt(pose, ((i * Math.SQRT2) % 1) * performer.durationSeconds);
  }
  console.log({
    model,
    fileMegabytes: Math.round(statSync(join(folder, 'take.bvh')).size / MEGABYTE),
    minutes: Math.round(performer.durationSeconds / 60),
    cpuSecondsToOpen: (user + system) / 1e6,
    peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
  });
} finally {
  rmSync(folder, { recursive: true });
}
