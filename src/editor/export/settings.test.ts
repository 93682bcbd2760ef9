import { beforeEach, expect, test, vi } from 'vitest';
import { fileStem } from '../session/download';
import { loadExportSettings, saveExportSettings, settingsOf, withSettings } from './settings';

const TARGETS = ['glb', 'vmd', 'video'];
const settings = (project, target) =>
  settingsOf({ ...loadExportSettings(project, TARGETS), target });
const choose = (project, target, changes) =>
  saveExportSettings(withSettings({ ...loadExportSettings(project, TARGETS), target }, changes));

beforeEach(() => {
  const stored = new Map();
  vi.stubGlobal('localStorage', {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
  });
});

test("a format's settings reach no other format", () => {
  choose('a', 'video', { fps: 10 });
  choose('a', 'vmd', { toleranceMm: 5, face: false });
  expect(settings('a', 'glb')).toMatchObject({ fps: null, toleranceMm: 1, face: true });
  expect(settings('a', 'video').fps).toBe(10);
});

test('the next project keeps how files are written, and nothing that changes the motion', () => {
  choose('a', 'glb', { loop: true, root: 'removed', recentre: true, fps: 24, compress: true });
  expect(settings('a', 'glb')).toMatchObject({ loop: true, root: 'removed', fps: 24 });
  expect(settings('b', 'glb')).toMatchObject({
    loop: false,
    root: 'hips',
    height: 'hips',
    recentre: false,
    fps: null,
    compress: true,
  });
});

test("0.1.0's settings are kept, but VMDs are split and the motion is left alone", () => {
  const picture = { width: 640, height: 480, container: 'webm' };
  const old = {
    target: 'vmd',
    toleranceMm: 3,
    physics: { vmd: true },
    fps: 10,
    loop: true,
    legs: 'rotations',
    parts: false,
    picture: { ...picture, throughCameras: true, sound: true },
  };
  localStorage.setItem('kasane-export', JSON.stringify(old));
  expect(loadExportSettings('a', TARGETS).target).toBe('vmd');
  expect(settings('a', 'vmd')).toMatchObject({
    toleranceMm: 3,
    physics: true,
    legs: 'rotations',
    parts: true,
    fps: null,
    loop: false,
  });
  expect(settings('a', 'glb').physics).toBeUndefined();
  expect(settings('a', 'video').picture).toEqual(picture);

  choose('a', 'vmd', { parts: false });
  expect(settings('b', 'vmd')).toMatchObject({ parts: false, toleranceMm: 3 });
});

test.each(['nonsense', 'null', '{"files":{"glb":7},"motions":[]}'])(
  'stored %s gives the defaults',
  (stored) => {
    localStorage.setItem('kasane-export', stored);
    expect(settings('a', 'glb')).toMatchObject({ toleranceMm: 1, parts: true });
  },
);

test.each([
  ['walk.glb', 'walk'],
  ['Dance.camera.VMD ', 'Dance'],
  ['take 1.5', 'take 1.5'],
  ['.glb', 'Untitled'],
])('a file named "%s" has the stem "%s"', (name, stem) => {
  expect(fileStem(name)).toBe(stem);
});
