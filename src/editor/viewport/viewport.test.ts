import { createRoot, flushSync, type ReconcilerRoot } from '@react-three/fiber';
import { createElement } from 'react';
import { Scene, Vector3 } from 'three';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Surface } from '../../formats/surface';
import { createProject } from '../../project/create';
import { copyPose, createPose } from '../../rig/pose';
import { worldPosition } from '../../rig/world';
import type { Evaluator } from '../../runtime/evaluator';
import type { ModelInstance } from '../../stage/instance';
import { pickBone } from '../../stage/pick';
import { createStudio } from '../../stage/studio';
import { buildRig, humanoidRows, nodeNamed } from '../../testing/build';
import { frontView, sideView } from '../actions/viewport';
import { cameraOf } from '../state/camera';
import { createEditor, EditorContext } from '../state/editor';
import { CameraRig } from './CameraRig';
import { Cast } from './Cast';
import { SceneContext, type SceneServices } from './canvas/context';

const roots: ReconcilerRoot<HTMLCanvasElement>[] = [];
afterEach(() => {
  for (const root of roots.splice(0)) root.unmount();
});

/** The cast and the camera with no WebGL, showing a skeleton that runs along +Z at 3 m/s. */
async function createViewport() {
  const editor = createEditor(createProject('runner'));
  const { camera, target } = cameraOf(editor);
  const scene = new Scene();
  const root = createRoot({} as HTMLCanvasElement);
  roots.push(root);
  const skip = (): void => {};
  const getContext = () => ({ isContextLost: () => false });
  await root.configure({
    gl: { render: skip, compile: skip, setSize: skip, setPixelRatio: skip, getContext },
    size: { width: 800, height: 800, top: 0, left: 0 },
    frameloop: 'never',
    dpr: 1,
    camera,
    scene,
  });
  let loading = 0;
  const services: SceneServices = {
    host: {} as HTMLElement,
    studio: createStudio('draft'),
    shown: new Set(),
    countLoading: (change) => {
      loading += change;
    },
  };
  const contents = createElement(
    SceneContext,
    { value: services },
    createElement(Cast),
    createElement(CameraRig),
  );
  const store = root.render(createElement(EditorContext, { value: editor }, contents));
  let frame = 0;
  const tick = (transport = {}): void => {
    flushSync(() => editor.transport.setState(transport));
    store.getState().advance(++frame / 60);
  };
  const setModel = (path: string, size = 1, surface?: Surface): void => {
    const rig = buildRig(humanoidRows(size));
    const poseAt: Evaluator['poseAt'] = (out, time) => {
      copyPose(out, createPose(rig));
      out.positions[2] = 3 * time;
    };
    const member = {
      model: { path, rig, surface },
      evaluator: { poseAt } as Evaluator,
      fits: new Map(),
      props: [],
    };
    flushSync(() => editor.content.setState({ cast: [member] }));
  };
  const built = async (): Promise<ModelInstance> => {
    await vi.waitUntil(() => loading === 0, { timeout: 60_000, interval: 1 });
    tick();
    return [...services.shown][0].instance;
  };
  const onScreen = (instance: ModelInstance, bone: string): Vector3 =>
    instance.object
      .localToWorld(worldPosition(instance.world, nodeNamed(instance.rig, bone)))
      .project(camera);
  return { editor, scene, camera, target, tick, setModel, built, onScreen };
}

describe('the cast', () => {
  it('keeps only the newest of models that arrive together, and none once it has left', async () => {
    const { editor, scene, setModel, built } = await createViewport();
    setModel('first');
    setModel('second', 2);
    expect((await built()).rig.nodes[0].position).toEqual([0, 2, 0]);
    expect(scene.children).toHaveLength(1);
    flushSync(() => editor.content.setState({ cast: [] }));
    expect(scene.children).toHaveLength(0);
  });

  it('shows bones and names the file when its meshes cannot be built', async () => {
    const { editor, setModel, built } = await createViewport();
    setModel('broken.glb', 1, { kind: 'gltf', glb: Uint8Array.of(1, 2, 3, 4) });
    expect((await built()).sizeMetres).toBeCloseTo(1.58);
    expect(editor.notices.getState().notices).toMatchObject([
      { tone: 'error', file: 'broken.glb' },
    ]);
  });
});

it('keeps a prop while the one before it is removed, and hides one whose bone is missing', async () => {
  const { editor, setModel, built } = await createViewport();
  setModel('runner');
  const holder = await built();
  const models = ['cup', 'hat'].map((path) => ({ path, rig: buildRig(humanoidRows(0.1)) }));
  const holding = async (...held: [model: number, bone: string][]) => {
    const { project, reset } = editor.document.getState();
    const props = held.map(([i, bone]) => ({
      model: models[i].path,
      bone,
      position: [0, 0, 0],
      rotation: [0, 0, 0],
      scale: 1,
    }));
    const [member] = editor.content.getState().cast;
    flushSync(() => {
      reset({ ...project, characters: [{ ...project.characters[0], props }] });
      editor.content.setState({ cast: [{ ...member, props: held.map(([i]) => models[i]) }] });
    });
    await built();
    return holder.object.children.filter((child) => !child.matrixAutoUpdate);
  };
  const both = await holding([0, 'leftHand'], [1, 'head']);
  expect(both).toHaveLength(2);
  const [hat, ...others] = await holding([1, 'head']);
  expect(both).toContain(hat);
  expect(others).toEqual([]);
  expect(new Vector3().setFromMatrixPosition(hat.matrix)).toEqual(
    worldPosition(holder.world, nodeNamed(holder.rig, 'head')),
  );
  expect(await holding([1, 'tail'])).toEqual([]);
});

describe('the camera', () => {
  it.each([0.01, 1, 100])('frames a new character of %f times human size', async (size) => {
    const { setModel, built, onScreen } = await createViewport();
    setModel('runner', size);
    const instance = await built();
    const [head, toes] = ['head', 'leftToes'].map((bone) => onScreen(instance, bone).y);
    expect([head, -toes].every((y) => y > 0.6 && y < 1)).toBe(true);
  });

  it("takes front and side from the character's heading", async () => {
    const { editor, camera, target, tick, setModel, built } = await createViewport();
    const { project, reset } = editor.document.getState();
    reset({
      ...project,
      characters: [{ ...project.characters[0], heading: 90, position: [5, 0, 0] }],
    });
    setModel('runner');
    await built();
    const after = (action: typeof frontView): Vector3 => {
      action.run(editor);
      tick();
      return camera.position.clone().sub(target).normalize();
    };
    expect(after(frontView).x).toBeCloseTo(1);
    expect(after(sideView).z).toBeCloseTo(-1);
    expect(target.x).toBeCloseTo(5.06);

    // The cube's faces are the character's too, and keep the distance. Its right is world +Z.
    const metres = camera.position.distanceTo(target);
    editor.view.setState({ cameraRequest: { view: [-1, 0, 0] } });
    tick();
    expect(camera.position.z - target.z).toBeCloseTo(metres);
  });

  it('trails playback, cuts at a loop, and comes to rest', async () => {
    const { target, tick, setModel, built, onScreen } = await createViewport();
    setModel('runner');
    const instance = await built();
    const start = target.z;
    for (let frame = 1; frame <= 120; frame++) tick({ playing: true, time: frame / 60 });
    const lag = 6 - (target.z - start);
    expect(lag).toBeGreaterThan(0.1);
    expect(lag).toBeLessThan(0.5);

    const before = onScreen(instance, 'hips');
    tick({ time: 0 });
    expect(onScreen(instance, 'hips').distanceTo(before)).toBeLessThan(1e-9);

    for (let frame = 0; frame < 120; frame++) tick({ playing: false });
    const resting = target.clone();
    tick();
    expect(target).toEqual(resting);
    expect(target.z).toBeCloseTo(start, 2);
  });

  it('stays put while it is not following, and through a rebuild of the same model', async () => {
    const { editor, camera, tick, setModel, built } = await createViewport();
    editor.preferences.setState({ followCharacter: false });
    setModel('runner');
    await built();
    const before = camera.position.clone();
    tick({ time: 5 });
    setModel('runner');
    await built();
    expect(camera.position).toEqual(before);
  });
});

it('picks the bone that a link starts from, a joint over its links, and nothing from afar', async () => {
  const { camera, setModel, built, onScreen } = await createViewport();
  setModel('runner');
  const instance = await built();
  const pick = ({ x, y }: Vector3): string | undefined => {
    const pointer = { x: 400 * (1 + x), y: 400 * (1 - y), width: 800, height: 800 };
    return instance.rig.nodes[pickBone(instance, camera, pointer)?.node ?? -1]?.name;
  };
  const knee = onScreen(instance, 'leftLowerLeg');
  expect(pick(knee)).toBe('leftLowerLeg');
  expect(pick(knee.lerp(onScreen(instance, 'leftUpperLeg'), 0.5))).toBe('leftUpperLeg');
  expect(pick(new Vector3(0.95, -0.95))).toBeUndefined();
});
