import { test } from '../../e2e/editor-page';
import { ViewportPage } from '../../e2e/viewport-page';
import { corpusPath } from '../../src/testing/corpus';
import { dragStrip } from './drag';
import { watchWebGl } from './gpu';
import { heavyPath } from './heavy-path';
import { keepPaused } from './paused';
import { reportTasks } from './tasks';

/** The corpus's largest model of each kind under a long motion, then larger generated ones. */
const CASES = {
  'Gene, VMD': ['models/gene', 'motions/vmd/wavefile_v2.vmd'].map(corpusPath),
  'Unity-chan, FBX': ['models/unitychan', 'motions/fbx/pab_crossarms.fbx'].map(corpusPath),
  'Quaternius, BVH': ['models/quaternius-ual', 'motions/bvh/mocopi_jump.bvh'].map(corpusPath),
  'Heavy VRM, BVH': [heavyPath('heavy.vrm'), corpusPath('motions/bvh/mocopi_jump.bvh')],
  'Heavy PMX, VMD': [heavyPath('pmx'), heavyPath('dance.vmd')],
};

for (const [name, files] of Object.entries(CASES)) {
  test(name, async ({ editor, page }) => {
    const readGpu = await watchWebGl(page);
    const viewport = new ViewportPage(page);
    await keepPaused(page);
    await editor.open();
    await viewport.ready();
    await reportTasks(page, name, {
      async import() {
        await editor.drop(...files);
        await viewport.ready();
      },
      async drag() {
        await dragStrip(editor);
        // The work that an edit triggers counts too, and the quality check is the last of it.
        await editor.untilQuality('idle');
      },
    });
    const { peakBytes, framesToDraw } = await readGpu();
    console.log(`${name}: frames from an edit to its picture: ${framesToDraw.join(', ')}`);
    console.log(`${name}: GPU memory: ${(peakBytes / 1e6).toFixed(0)} MB`);
    await editor.snap('dragged');
    await reportTasks(page, name, {
      async export() {
        await editor.openExport('GLB');
        await editor.finishExport();
      },
    });
  });
}
