import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/**
 * Makes a temporary folder with the built package installed as its users get it: packed by npm,
 * and unpacked beside three and nothing else. The caller removes it.
 */
export function createPlayerApp(): string {
  const app = mkdtempSync(join(tmpdir(), 'kasane-player-'));
  const pack = ['pack', '--json', '--offline', '--ignore-scripts', '--pack-destination', app];
  const cwd = process.env.KASANE_PACKAGE ?? '.';
  const [{ filename }] = JSON.parse(execFileSync('npm', pack, { cwd }).toString());
  const installed = join(app, 'node_modules/kasane');
  mkdirSync(installed, { recursive: true });
  execFileSync('tar', ['-xzf', join(app, filename), '-C', installed, '--strip-components=1']);
  mkdirSync(join(app, 'node_modules/@types'));
  for (const peer of ['three', '@types/three']) {
    symlinkSync(resolve('node_modules', peer), join(app, 'node_modules', peer), 'junction');
  }
  return app;
}
