import { expect, test } from '../../e2e/editor-page';
import { userFile } from '../../e2e/files';
import { ViewportPage } from '../../e2e/viewport-page';
import { corpusPath } from '../../src/testing/corpus';
import { buildTone } from '../../src/testing/media';
import { buildStagePmx } from '../../src/testing/scenery';
import { speak } from '../../src/testing/speech';
import { dragBy, dragStrip } from './drag';
import { keepPaused } from './paused';
import { reportTasks } from './tasks';

const PLAY_MS = 6000;
const SEEK_FRAMES = [2400, 700, 1810, 310, 1250];

const DANCER = {
  name: 'Dancer',
  model: 'gene/Gene_light.pmx',
  blink: true,
  looks: [{ at: 'camera', start: 0, end: 60 }],
  pins: [{ bone: 'leftHand', start: 8, end: 30, to: { bone: 'hips' } }],
  layers: [
    {
      strips: [
        {
          file: 'wavefile_v2.vmd',
          root: 'authored',
          plantFeet: true,
          warp: [
            [0, 0],
            [40, 41],
            [93, 93],
          ],
        },
      ],
    },
    {
      weight: 0.5,
      mask: { list: ['rightShoulder'] },
      strips: [{ file: 'idle_loop.vrma', loop: 9 }],
    },
    {
      strips: [
        {
          morphs: {
            happy: [
              [0, 0],
              [45, 1],
              [90, 0],
            ],
          },
        },
      ],
    },
  ],
};

const WALKER = {
  name: 'Walker',
  model: 'Godette_vrm_v4.vrm',
  blink: true,
  looks: [{ at: { character: 'Dancer', bone: 'head' } }],
  path: [
    [3, 0],
    [0, -3],
    [-3, 0],
    [0, 3],
    [20, 20],
  ],
  layers: [
    { strips: [{ file: 'pab_walk.fbx', loop: 70 }] },
    {
      sync: true,
      weight: [
        [10, 0],
        [40, 1],
        [80, 0],
      ],
      strips: [{ file: 'pab_run.fbx', loop: 140 }],
    },
  ],
};

const PROJECT = {
  kasane: 2,
  characters: [DANCER, WALKER],
  cameras: [{ file: 'wavefile_camera.vmd' }],
  sounds: [{ file: 'song.wav' }, { file: 'voice.wav', start: 100 }],
  stage: { scenery: [{ model: 'hall.pmx' }], light: { azimuth: 60, selfShadow: true } },
};

const CORPUS_FILES = [
  'models/gene',
  'models/godette/Godette_vrm_v4.vrm',
  'motions/vmd/wavefile_v2.vmd',
  'motions/vmd/wavefile_camera.vmd',
  'motions/vrma/idle_loop.vrma',
  'motions/fbx/pab_walk.fbx',
  'motions/fbx/pab_run.fbx',
];

/** A click on each beat, at 120 bpm. */
const song = (time: number): number => 0.8 * Math.sin(5000 * time) * Math.exp(-(time % 0.5) / 0.01);

// Software drawing would hold playback to a few frames a second, and so spare the page most poses.
test.use({ drawsView: false, viewport: { width: 1280, height: 900 } });

test('Every feature', async ({ editor, page }) => {
  const files = [
    userFile('show.kasane.json', JSON.stringify(PROJECT)),
    userFile('hall.pmx', buildStagePmx(500)),
    userFile('song.wav', buildTone(94, song)),
    userFile('voice.wav', speak('How are you all this evening? '.repeat(20))),
    ...CORPUS_FILES.map(corpusPath),
  ];
  const viewport = new ViewportPage(page);
  const item = (name: RegExp) => editor.timeline.getByRole('button', { name }).first();
  const seek = async (frame: number): Promise<void> => {
    await editor.type('Current frame', frame);
    await page.getByLabel('Current frame').blur();
    await viewport.ready();
  };
  const play = await keepPaused(page);
  await editor.open();
  await viewport.ready();

  await reportTasks(page, 'Every feature', {
    async import() {
      await editor.drop(...files);
      await viewport.ready();
    },
    async seeks() {
      for (const frame of SEEK_FRAMES) await seek(frame);
    },
    playback: () => play(PLAY_MS),
    async 'body shape'() {
      await editor.button('Show body shape').click();
      await viewport.ready();
    },
    'strip drag': () => dragBy(editor.strip('idle_loop')),
    'pin drag': () => dragBy(item(/^Pin: /)),
    async 'hand drag'() {
      await seek(400);
      await editor.button('Frame the character').click();
      await editor.button('Pin tool').click();
      await dragBy(page.locator('[data-grip=leftHand]'), 3);
      await editor.button('Pin tool').click();
    },
    async 'trail and onion skins'() {
      for (const name of ['Path and footprints', 'Onion skins']) await editor.button(name).click();
      await seek(1250);
    },
    async 'time pin drag'() {
      await editor.strip('wavefile_v2').click({ position: { x: 60, y: 15 } });
      await dragBy(page.getByRole('slider', { name: 'Time pin' }).first());
    },
    async 'face slider'() {
      await page.keyboard.press('v');
      await dragBy(page.locator('input[type=range]').first(), 10);
    },
    async light() {
      await editor.menu('View', 'Stage and light…');
      await page.getByRole('combobox', { name: 'Preset' }).selectOption({ index: 2 });
      await viewport.ready();
    },
    async 'lip-sync'() {
      await item(/voice\.wav/).click();
      await editor.button('Lip-sync to the sound').click();
      await expect(item(/^Layer: Lip/)).toBeVisible();
    },
    async tempo() {
      await item(/song\.wav/).click();
      await editor.button('Find the tempo').click();
      await editor.button('Use as the beat grid').click();
      await viewport.nextFrame();
    },
    async 'quality lane'() {
      await editor.untilQuality('idle');
      await page.getByRole('toolbar', { name: 'Quality' }).getByRole('button').last().click();
      await viewport.nextFrame();
    },
    async 'synced strip drag'() {
      await editor.library.getByRole('button', { name: /^Walker/ }).click();
      await dragStrip(editor);
    },
    async 'path edit'() {
      await editor.library.getByRole('button', { name: /^Walker/ }).click();
      await page.getByRole('group', { name: 'Path' }).getByRole('spinbutton').nth(2).fill('1');
      await page.keyboard.press('Enter');
      await viewport.nextFrame();
    },
    async 'FBX export'() {
      await seek(300);
      await page.keyboard.press('o');
      await editor.openExport('FBX');
      await page.getByRole('combobox', { name: 'Range' }).selectOption('Play range');
      await editor.finishExport();
    },
  });
  await editor.snap('features');
});
