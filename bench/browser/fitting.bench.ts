import { readFileSync, writeFileSync } from 'node:fs';
import { test } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';
import { corpusPath } from '../../src/testing/corpus';
import { dragStrip } from './drag';
import { reportTasks } from './tasks';

const DANCE_SECONDS = 180;
const PLAY_MS = 8000;

/** The corpus's captured dance, played forwards and backwards for three minutes. */
function longDance(): string {
  const file = readFileSync(corpusPath('motions/bvh/perfume_A_test.bvh'), 'utf8');
  const [hierarchy, motion] = file.split('MOTION');
  const [, frameTime, ...rows] = motion.trim().split(/\r?\n/);
  const cycle = [...rows, ...rows.toReversed()];
  const count = Math.round(DANCE_SECONDS / Number(frameTime.split(':')[1]));
  const frames = Array.from({ length: count }, (_, n) => cycle[n % cycle.length]);
  return [`${hierarchy}MOTION`, `Frames: ${count}`, frameTime, ...frames].join('\n');
}

for (const plantFeet of [false, true]) {
  const name = `A fitted dance under an arm layer${plantFeet ? ', planted' : ''}`;
  test(name, async ({ editor, page }, info) => {
    const layers = [
      { strips: [{ file: 'dance.bvh', plantFeet }] },
      {
        weight: 0.5,
        mask: { list: ['leftShoulder', 'rightShoulder'] },
        strips: [{ file: 'idle_loop.vrma', loop: 17 }],
      },
    ];
    const characters = [{ model: 'Godette_vrm_v4.vrm', layers }];
    const [project, dance] = ['dance.kasane.json', 'dance.bvh'].map((file) =>
      info.outputPath(file),
    );
    writeFileSync(project, JSON.stringify({ kasane: 2, characters }));
    writeFileSync(dance, longDance());
    const others = ['models/godette/Godette_vrm_v4.vrm', 'motions/vrma/idle_loop.vrma'];

    const viewport = new ViewportPage(page);
    await editor.open();
    await viewport.ready();
    await reportTasks(page, name, {
      async import() {
        await editor.drop(project, dance, ...others.map(corpusPath));
        await viewport.ready();
      },
      async playback() {
        await editor.button('Play').click();
        await page.waitForTimeout(PLAY_MS);
        await editor.pause();
      },
      drag: () => dragStrip(editor),
    });
  });
}
