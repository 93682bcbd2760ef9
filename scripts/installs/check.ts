// Installs the package outside the checkout, from a packed tarball and from a git URL, and uses
// each copy as its users would. Run `npm run build` first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Quaternion } from 'three';
import manifest from '../../package.json' with { type: 'json' };
import { buildPmx } from '../../src/testing/mmd-pmx';
import { buildVmd } from '../../src/testing/mmd-vmd';
import { loadInThree, playInThree } from '../../src/testing/three-gltf';
import { checkInBrowser } from './in-browser';

/** A lock of hair that sticks out sideways from its joint, so that only physics makes it hang. */
const FILES = {
  'doll.pmx': buildPmx({
    bones: [
      { name: 'センター', position: [0, 9, 0] },
      { name: '髪', parent: 'センター', position: [1, 6, 3] },
    ],
    bodies: [
      { name: 'head', bone: 0, position: [0, 9, 0], mode: 0 },
      { name: 'hair', bone: 1, position: [4, 6, 3] },
    ],
    joints: [{ name: 'root', bodies: [0, 1], position: [1, 6, 3], angular: [0, 0, -2, 0, 0, 2] }],
  }),
  'step.vmd': buildVmd({
    bones: [{ name: 'センター' }, { name: 'センター', frame: 30, position: [0, 0, 1] }],
  }),
  'doll.kasane.json': JSON.stringify({
    kasane: 1,
    characters: [{ model: 'doll.pmx', layers: [{ strips: [{ file: 'step.vmd' }] }] }],
  }),
  'package.json': '{ "private": true }',
};

const scratch = mkdtempSync(join(tmpdir(), 'kasane-installs-'));
try {
  await check('tarball', pack());
  await check('git', commitWorkingTree());
} finally {
  rmSync(scratch, { recursive: true });
}

function run(cwd: string, command: string, ...words: string[]): string {
  return execFileSync(command, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

function pack(): string {
  run('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

/** Commits the working tree, with local changes but no build output, to a scratch repository. */
function commitWorkingTree(): string {
  const repository = join(scratch, 'kasane.git');
  run('.', 'git', 'init', '--bare', repository);
  const git = (...words: string[]): string =>
    run('.', 'git', `--git-dir=${repository}`, '--work-tree=.', ...words);
  git('add', '--all');
  git('-c', 'user.name=Kasane', '-c', 'user.email=', 'commit', '--no-gpg-sign', '-m', 'Check');
  return `git+${pathToFileURL(repository)}`;
}

async function check(name: string, source: string): Promise<void> {
  const app = join(scratch, name);
  mkdirSync(app);
  for (const [file, content] of Object.entries(FILES)) writeFileSync(join(app, file), content);
  run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  const command = join(app, 'node_modules/.bin/kasane');

  run(app, command, 'bake', 'doll.kasane.json', '-o', 'doll.glb');
  assert.ok((await hairRadians(join(app, 'doll.glb'))) > 1, 'The baked hair should hang down.');
  await checkInBrowser(app, command);
  assert.ok(existsSync(join(app, 'node_modules/kasane/lib/tyranoscript/kasane/init.ks')));
  process.stdout.write(`The ${name} install runs the command, the editor and both players.\n`);
}

async function hairRadians(glb: string): Promise<number> {
  const { scene, animations } = await loadInThree(readFileSync(glb));
  playInThree(scene, animations[0])(1);
  return scene.getObjectByName('髪')?.quaternion.angleTo(new Quaternion()) ?? 0;
}
