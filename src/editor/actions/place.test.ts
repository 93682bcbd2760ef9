import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bakeCamera } from '../../bake/camera';
import { readVmd } from '../../formats/vmd/read';
import { shotAt } from '../../media/camera/sequence';
import { setPlace } from '../../project/edits/place';
import { updateCharacter } from '../../project/edits/settings';
import { placeCameras } from '../../project/media';
import { openHeadless, sampleBytes } from '../../testing/editor';
import { buildCameraVmd, buildDance, buildTone } from '../../testing/media';
import { act, allStrips, change, MODEL } from '../../testing/medley';
import { snapshotAt } from '../../testing/play';
import { selectStrips } from '../state/selection';

/** Each dance carries the dancer to her left, and its camera follows her with a different ease on X and Z. */
const CURVES = [
  [64, 64, 0, 127],
  [20, 107, 20, 107],
  [0, 127, 64, 64],
];
const number = (name) => ({
  [`${name}/dance.vmd`]: buildDance(name === 'a' ? 4 : 3),
  [`${name}/camera.vmd`]: buildCameraVmd([
    { frame: 0 },
    { frame: name === 'a' ? 120 : 90, target: [40, 10, 9], curves: CURVES },
  ]),
  [`${name}/song.wav`]: buildTone(name === 'a' ? 4 : 3, (time) => time / 10),
});

async function openNumbers() {
  const editor = await openHeadless();
  await editor.drop({ [MODEL]: sampleBytes(editor.project().characters[0].model), ...number('a') });
  await editor.drop(number('b'));
  editor.transport.setState({ playing: false });
  return editor;
}

function hipsAt(editor, time) {
  const { evaluator } = editor.content.getState().cast[0];
  const { position, heading } = editor.project().characters[0];
  return new Vector3(
    ...snapshotAt(evaluator, time).position(evaluator.rig.nodes[evaluator.rig.roles.hips].name),
  )
    .applyAxisAngle(new Vector3(0, 1, 0), (heading * Math.PI) / 180)
    .add(new Vector3(...position));
}
const camerasOf = (editor) => placeCameras(editor.project(), editor.content.getState());

/** The hips, as the camera sees them. */
function inFrame(editor, time) {
  const { position, rotation } = shotAt(camerasOf(editor), time);
  return hipsAt(editor, time)
    .sub(new Vector3(...position))
    .applyQuaternion(new Quaternion(...rotation).invert());
}

/** Both dances go at one speed, so she should keep it through the join. */
function expectSteady(editor) {
  const { start } = allStrips(editor.project())[1];
  const speed = hipsAt(editor, 1.5).x - hipsAt(editor, 0.5).x;
  expect(speed).toBeGreaterThan(0.5);
  expect(hipsAt(editor, start + 0.8).x - hipsAt(editor, start - 0.2).x).toBeCloseTo(speed, 2);
}

test('a medley goes on from where the dancer stands, with its camera, through a trim too', async () => {
  const editor = await openNumbers();
  const [first, second] = allStrips(editor.project());
  expectSteady(editor);
  expect(inFrame(editor, second.start + 0.3).distanceTo(inFrame(editor, 0.3))).toBeLessThan(0.1);
  expect(editor.project().cameras[1].place).toEqual(second.place);

  editor.timeline.setState({ ripple: true });
  selectStrips(editor, [first.id]);
  act(editor, 'strip.trimEnd', 2.5);
  await editor.settle();
  expect(allStrips(editor.project())[1].start).toBeLessThan(2.5);
  expectSteady(editor);
  expect(editor.project().cameras[1].place).toEqual(allStrips(editor.project())[1].place);
});

test('a placed strip looks the same through its camera, and through the exported one', async () => {
  const editor = await openNumbers();
  change(editor, (project) => updateCharacter(project, 0, { position: [1, 0, -1], heading: 30 }));
  await editor.settle();
  const before = inFrame(editor, 2);
  const place = { position: [2, 0.5, -3], heading: 70 };
  change(editor, (project) => setPlace(project, allStrips(project)[0].id, place));
  await editor.settle();
  expect(inFrame(editor, 2).distanceTo(before)).toBeLessThan(1e-4);

  const keys = readVmd(bakeCamera(camerasOf(editor), { start: 0, end: 6 }).bytes).camera;
  for (let frame = 0; frame < 105; frame++) {
    const [shown, written] = [camerasOf(editor), [{ keys, start: 0, in: 0, end: 6 }]].map(
      (cameras) => new Vector3(...shotAt(cameras, frame / 30).position),
    );
    expect(written.distanceTo(shown)).toBeLessThan(0.001);
  }
});
