import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createPlayerApp } from '../testing/player-app';

it('ships types that TypeScript finds, and that refuse a wrong call', () => {
  const app = createPlayerApp();
  onTestFinished(() => rmSync(app, { recursive: true }));
  const source = `
    import { type ClipEvent, loadPlayer } from 'kasane/player';
    import { Scene } from 'three';
    const player = await loadPlayer(new Uint8Array());
    new Scene().add(player.object);
    player.on('finished', ({ clip }: ClipEvent) => player.play(clip, { loop: true }));
    export const height: number = player.bone('head').position.y;
    // @ts-expect-error
    player.play('Walk', { fadein: 300 });`;
  writeFileSync(join(app, 'use.mts'), source);
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023'];
  const tsc = resolve('node_modules/.bin/tsc');
  const { stdout, status } = spawnSync(tsc, [...options, 'use.mts'], {
    cwd: app,
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
