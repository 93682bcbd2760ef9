import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import type { Surface } from '../../formats/surface';
import { createProject } from '../../project/create';
import { copyPose, createPose } from '../../rig/pose';
import { worldPosition } from '../../rig/world';
import type { Evaluator } from '../../runtime/evaluator';
import type { ModelInstance } from '../../stage/instance';
import { pickBone } from '../../stage/pick';
import { buildRig, humanoidRows, nodeNamed } from '../../testing/build';
import { frontView, sideView } from '../actions/viewport';
import { createEditor } from '../state/editor';
import { createCast } from './cast';
import { createDirector } from './director';

/** All of the viewport but its canvas, showing a skeleton that runs along +Z at 3 m/s. */
function createViewport() {
  const editor = createEditor(createProject('runner'));
  const instances = new Set<ModelInstance>();
  const camera = new PerspectiveCamera(30, 1);
  const stage = {
    add: instances.add.bind(instances),
    remove: instances.delete.bind(instances),
    light() {},
    async prepare() {},
    camera,
  };
  const cast = createCast(editor, stage, () => {});
  const target = new Vector3();
  const direct = createDirector(editor, { camera, target }, cast);
  const tick = (transport = {}): boolean => {
    editor.transport.setState(transport);
    cast.update();
    const isMoving = direct(1 / 60);
    camera.updateMatrixWorld();
    return isMoving;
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
    editor.content.setState({ cast: [member] });
    cast.sync();
  };
  const built = async (): Promise<ModelInstance> => {
    await vi.waitUntil(() => !cast.isLoading(), { timeout: 60_000, interval: 1 });
    tick();
    return [...instances][0];
  };
  const onScreen = (instance: ModelInstance, bone: string): Vector3 =>
    instance.object
      .localToWorld(worldPosition(instance.world, nodeNamed(instance.rig, bone)))
      .project(camera);
  return { editor, instances, cast, camera, target, tick, setModel, built, onScreen };
}

describe('the cast', () => {
  it('keeps only the newest of models that arrive together, and none once it has left', async () => {
    const { editor, instances, cast, setModel, built } = createViewport();
    setModel('first');
    setModel('second', 2);
    expect((await built()).rig.nodes[0].position).toEqual([0, 2, 0]);
    expect(instances.size).toBe(1);
    editor.content.setState({ cast: [] });
    cast.sync();
    expect(instances.size).toBe(0);
  });

  it('shows bones and names the file when its meshes cannot be built', async () => {
    const { editor, setModel, built } = createViewport();
    setModel('broken.glb', 1, { kind: 'gltf', glb: Uint8Array.of(1, 2, 3, 4) });
    expect((await built()).sizeMetres).toBeCloseTo(1.58);
    expect(editor.notices.getState().notices).toMatchObject([
      { tone: 'error', file: 'broken.glb' },
    ]);
  });
});

describe('the camera', () => {
  it.each([0.01, 1, 100])('frames a new character of %f times human size', async (size) => {
    const { setModel, built, onScreen } = createViewport();
    setModel('runner', size);
    const instance = await built();
    const [head, toes] = ['head', 'leftToes'].map((bone) => onScreen(instance, bone).y);
    expect([head, -toes].every((y) => y > 0.6 && y < 1)).toBe(true);
  });

  it("takes front and side from the character's heading", async () => {
    const { editor, camera, target, tick, setModel, built } = createViewport();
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
  });

  it('trails playback, cuts at a loop, and comes to rest', async () => {
    const { target, tick, setModel, built, onScreen } = createViewport();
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

    const moves = Array.from({ length: 120 }, () => tick({ playing: false }));
    expect(moves.at(-1)).toBe(false);
    expect(target.z).toBeCloseTo(start, 2);
  });

  it('stays put while it is not following, and through a rebuild of the same model', async () => {
    const { editor, camera, tick, setModel, built } = createViewport();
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
  const { camera, setModel, built, onScreen } = createViewport();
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
