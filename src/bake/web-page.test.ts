import { strFromU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { restoreProject } from '../project/restore';
import { packWebPage, withoutUnusedFiles } from './web-page';

it("writes a page beside the player, in which the users' words stay text", () => {
  const words = '</title><b title="x">R&D</b>';
  const zip = packWebPage(
    Uint8Array.of(1),
    zipSync({ kasane: { 'kasane-player.js': Uint8Array.of(2) } }),
    {
      title: words,
      language: 'ja',
      credits: { title: words, authors: [words], terms: words },
      creditsLabel: 'クレジット',
    },
  );
  const files = unzipSync(zip);
  expect(Object.keys(files)).toEqual(['index.html', 'project.kasane', 'kasane/kasane-player.js']);
  const html = strFromU8(files['index.html']);
  expect(html).not.toContain('<b ');
  expect(html.split('&#60;/title&#62;&#60;b title=&#34;x&#34;&#62;R&#38;D')).toHaveLength(5);
});

it('leaves out the files of the library that nothing uses, and muted sounds', () => {
  const project = restoreProject({
    kasane: 2,
    files: { 'a.vrm': { armSpacing: 5 }, 'cue.vmd': {}, 'private.fbx': {}, 'guide.wav': {} },
    sounds: [{ file: 'guide.wav', mute: true }],
    characters: [{ model: 'a.vrm', layers: [{ cues: [{ event: 1, file: 'cue.vmd' }] }] }],
  });
  expect(withoutUnusedFiles(project).sounds).toEqual([]);
  expect(withoutUnusedFiles(project).files).toEqual({ 'a.vrm': { armSpacing: 5 }, 'cue.vmd': {} });
});
