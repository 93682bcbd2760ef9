import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bake } from '../bake/bake';
import { templateRig } from '../bind/retarget/template';
import { createNode, createRig } from '../rig/rig';
import { rewrite } from '../testing/bodies';
import { buildClip, degreesBetween, nodeNamed, turn } from '../testing/build';
import { projectOf } from '../testing/library';
import { buildScheme, SCHEMES } from '../testing/schemes';
import { gltfOf, reflected } from '../testing/variants';
import { describeFrames } from './frames';
import { createLibrary, memoryHost } from './library';
import { loadCharacter } from './load';

/** Rigs as people bring them, from their files to the finished pose. Hips stand 1 m high. */

const body = templateRig('normalised', 1);
const still = turn('x', 0);
const to = (rotation, from = still) => [from, rotation].map((q, time) => [time, q]);
const skinned = (rig, clip?) => gltfOf(rig, [...rig.nodes.keys()], clip);
const take = (rig, keys) => gltfOf(rig, [], buildClip(rig, keys));

async function load(files, layers = [{ strips: [{ file: 'take', root: 'authored' }] }]) {
  const library = createLibrary(memoryHost(new Map(Object.entries(files))));
  const project = projectOf('model', layers);
  const loaded = await loadCharacter(library, project);
  const at = (time) => {
    const [{ bones }] = describeFrames(loaded, [time]);
    const entries = bones.flatMap(({ name, role, position, rotation }) => {
      const bone = { place: new Vector3(...position), turn: new Quaternion(...rotation) };
      return [name, role].map((key) => [key, bone]);
    });
    return Object.fromEntries(entries);
  };
  return { at, library, project, codes: loaded.warnings.map(({ code }) => code) };
}

/** The furthest apart that two characters have a joint, in metres. */
function furthest(a, b) {
  const gaps = [0, 0.3, 0.5, 1].flatMap((time) => {
    const [one, other] = [a.at(time), b.at(time)];
    return Object.keys(body.roles)
      .filter((role) => one[role] && other[role])
      .map((role) => one[role].place.distanceTo(other[role].place));
  });
  return Math.max(...gaps);
}

const STEP = {
  'hips.position': to([0.1, 0.97, 0.6], [0, 1, 0]),
  'hips.rotation': to(turn('y', 30)),
  'spine.rotation': to(turn('x', 20)),
  'head.rotation': to(turn('y', 50)),
  'leftUpperLeg.rotation': to(turn('x', -20), turn('x', 10)),
  'leftLowerLeg.rotation': to(turn('x', 30)),
  'rightUpperLeg.rotation': to(turn('x', 10), turn('x', -40)),
  'rightLowerLeg.rotation': to(turn('x', 10), turn('x', 60)),
  'leftUpperArm.rotation': to(turn('z', -40), turn('z', -70)),
  'leftLowerArm.rotation': to(turn('y', -80), turn('y', -10)),
  'rightUpperArm.rotation': to(turn('z', 70), turn('z', 50)),
  'rightLowerArm.rotation': to(turn('y', 20), turn('y', 70)),
};
const step = take(body, STEP);

describe('the trunk', () => {
  it('tilts the hip joints with a pelvis of their own, and leaves the spine upright', async () => {
    const { rig } = buildScheme(SCHEMES['Character Creator']);
    const sway = take(rig, { 'CC_Base_Pelvis.rotation': to(turn('z', 20)) });
    const pose = (await load({ model: skinned(body), take: sway })).at(1);
    const { x, y } = pose.leftUpperLeg.place.sub(pose.rightUpperLeg.place);
    expect((Math.atan2(y, x) * 180) / Math.PI).toBeCloseTo(20, 2);
    expect(degreesBetween(pose.chest.turn.toArray())).toBeLessThan(0.01);
  });

  it('leaves the hands still in a nod, where collarbones hang from the neck', async () => {
    const nod = take(body, { 'neck.rotation': to(turn('x', 40)) });
    const { at } = await load({ model: skinned(buildScheme(SCHEMES.Biped).rig), take: nod });
    expect(at(1).head.place.z).toBeCloseTo(0.1 * Math.sin((40 * Math.PI) / 180), 4);
    expect(at(1).leftHand.place.distanceTo(at(0).leftHand.place)).toBeLessThan(1e-5);
  });

  it('leaves them out of a mask on the neck, too', async () => {
    const files = {
      model: skinned(buildScheme(SCHEMES.Biped).rig),
      take: take(body, { ...STEP, 'neck.rotation': to(turn('x', 40)) }),
    };
    const { at } = await load(files, [{ mask: { list: ['neck'] }, strips: [{ file: 'take' }] }]);
    expect(at(1).head.place.z).toBeGreaterThan(0.06);
    expect(at(1).leftHand.place.distanceTo(at(0).leftHand.place)).toBeLessThan(1e-5);
  });

  it('carries arms that hang from the root, under a mask and a pose strip', async () => {
    const layers = [
      { strips: [{ file: 'take', root: 'authored' }] },
      { mask: { list: ['leftUpperArm'] }, strips: [{ file: 'take', mirror: true }] },
      { strips: [{ pose: { chest: [30, 0, 10] } }] },
    ];
    const { rig } = buildScheme(SCHEMES['Rigify with its control bones']);
    const loose = await load({ model: skinned(rig), take: step }, layers);
    const plain = await load({ model: skinned(body), take: step }, layers);
    expect(furthest(loose, plain)).toBeLessThan(1e-4);
  });

  it('shrugs a collarbone of any name', async () => {
    const { rig } = buildScheme(SCHEMES.AdvancedSkeleton.map((l) => l.replace('Scapula', 'Omo')));
    const shrug = take(body, { 'leftShoulder.rotation': to(turn('z', 30)) });
    const { at } = await load({ model: skinned(rig), take: shrug });
    expect(at(1).Shoulder_L.place.y - at(0).Shoulder_L.place.y).toBeCloseTo(0.13 / 2, 4);
  });
});

describe.each([[[-1, 1, 1]], [[1, 1, -1]], [[-1, -1, -1]]])('limbs scaled by %j', (signs) => {
  const file = ['rightShoulder', 'rightUpperLeg'].reduce(
    (each, role) => reflected(each, body.roles[role], signs),
    { rig: body, clip: buildClip(body, STEP) },
  );

  it.each([{}, { mirror: true }, { plantFeet: true }])(
    'play as plain ones, with %j',
    async (more) => {
      const layers = [{ strips: [{ file: 'take', root: 'authored', ...more }] }];
      const plain = await load({ model: skinned(body), take: step }, layers);
      const on = await load({ model: skinned(file.rig), take: step }, layers);
      const from = await load(
        { model: skinned(body), take: gltfOf(file.rig, [], file.clip) },
        layers,
      );
      expect(furthest(on, plain)).toBeLessThan(1e-3);
      expect(furthest(from, plain)).toBeLessThan(1e-3);
    },
  );

  it('take a pose strip as plain ones do', async () => {
    const layers = [{ strips: [{ pose: { rightShoulder: [10, 20, 30], rightHand: [0, 40, 0] } }] }];
    const [on, plain] = await Promise.all(
      [file.rig, body].map((rig) => load({ model: skinned(rig) }, layers)),
    );
    expect(furthest(on, plain)).toBeLessThan(1e-5);
  });
});

describe('skinned bones that do not hang from the body', () => {
  const LOOSE = { a: ['head', [0, 1.7, 0.12]], b: ['upperChest', [0.1, 1.38, 0.08]] };
  const loose = Object.entries(LOOSE).map(([name, [, position]]) =>
    createNode(name, -1, { position }),
  );
  const rig = createRig([...body.nodes, ...loose]);
  const expectInPlace = ({ at }, metres) => {
    for (const [name, [part]] of Object.entries(LOOSE)) {
      const offsets = [0, 0.5, 1].map((time) => {
        const { [name]: bone, [part]: anchor } = at(time);
        return bone.place.sub(anchor.place).applyQuaternion(anchor.turn.invert());
      });
      for (const offset of offsets) expect(offset.distanceTo(offsets[0])).toBeLessThan(metres);
      expect(at(1)[name].turn.angleTo(at(1)[part].turn)).toBeLessThan(0.01);
    }
  };
  const files = {
    model: skinned(rig),
    take: step,
    nod: take(body, { 'neck.rotation': to(turn('x', 40)) }),
  };
  const layers = [
    { strips: [{ file: 'take', mirror: true, plantFeet: true }] },
    { weight: 0.5, strips: [{ file: 'nod' }] },
  ];

  it('keep their place through layers, mirroring and planting', async () => {
    const loaded = await load(files, layers);
    expectInPlace(loaded, 1e-6);
    expect(loaded.codes).toEqual([]);
  });

  it.each(['glb', 'bvh', 'vrma'])(
    'keep it once in a %s export that is played again',
    async (format) => {
      const first = await load(files, layers);
      const baked = await bake(first.library, first.project, {
        name: 'out',
        format,
        physics: false,
      });
      expect(baked.warnings.map(({ code }) => code)).not.toContain('bones-not-carried');
      const again = await load({ ...files, take: baked.files[0].bytes });
      expectInPlace(again, 1e-3);
      expect(again.at(1).a.place.distanceTo(first.at(1).a.place)).toBeLessThan(2e-3);
    },
  );

  it("play the character's own keys as authored", async () => {
    const own = buildClip(rig, {
      'hips.position': to([0, 1, 1], [0, 1, 0]),
      'a.position': to([0, 1.68, 1.12], [0, 1.7, 0.12]),
    });
    const { at } = await load({ model: skinned(rig, own) }, [{ strips: [{ root: 'authored' }] }]);
    expect(at(1).a.place.distanceTo(new Vector3(0, 1.68, 1.12))).toBeLessThan(1e-5);
  });

  it('stay if they have no skin, and are named if they lie on no part', async () => {
    const far = createRig([...rig.nodes, createNode('stand', -1, { position: [2, 0, 0] })]);
    const model = gltfOf(far, [0, nodeNamed(far, 'stand')]);
    const { at, library } = await load({ model, take: step });
    expect(at(1).a.place.toArray()).toEqual(LOOSE.a[1]);
    const { warnings } = (await library.load('model')).summary;
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/behind.*stand/),
    ]);
  });
});

describe('a take that rests in its first frame', () => {
  const HELD = {
    leftShoulder: turn('z', -20),
    neck: turn('x', 35),
    leftIndexProximal: turn('z', -50),
    leftIndexIntermediate: turn('z', -50),
    leftIndexDistal: turn('z', -50),
  };
  const held = Object.entries(HELD).map(([role, q]) => [`${role}.rotation`, [[0, q]]]);
  const whole = buildClip(body, { ...STEP, ...Object.fromEntries(held) });

  /** As Blender saves it with no mesh: bones of `axes` at rest in frame 0, and no still curves. */
  function resaved(axes) {
    const worlds = axes.nodes.map((_, node) => restRotation(axes, node));
    const local = (node, q) => {
      const above = worlds[axes.nodes[node].parent] ?? new Quaternion();
      return above.clone().invert().multiply(q).multiply(worlds[node]).toArray();
    };
    const tracks = whole.tracks.map((track) => {
      if (track.channel !== 'rotation') return track;
      const keys = [...track.times.keys()].map((k) =>
        new Quaternion().fromArray(track.values, 4 * k),
      );
      return { ...track, values: keys.flatMap((q) => local(track.target, q)) };
    });
    const nodes = axes.nodes.map((node, i) => {
      const track = tracks.find(({ target, channel }) => target === i && channel === 'rotation');
      return track ? { ...node, rotation: track.values.slice(0, 4) } : node;
    });
    const moving = tracks.filter(({ times }) => times.length > 1);
    return gltfOf(createRig(nodes), [], { ...whole, tracks: moving });
  }

  function restRotation(rig, node) {
    const { parent, rotation } = rig.nodes[node];
    const above = parent < 0 ? new Quaternion() : restRotation(rig, parent);
    return above.multiply(new Quaternion(...rotation));
  }

  it.each(['normalised', 'mixamo'])('has the pose of the original, with %s axes', async (axes) => {
    const model = skinned(buildScheme(SCHEMES['Unreal 5']).rig);
    const original = await load({ model, take: gltfOf(body, [], whole) });
    const lost = await load({ model, take: resaved(templateRig(axes, 1)) });
    for (const role of [...Object.keys(HELD), 'head', 'leftHand', 'rightUpperArm']) {
      const [a, b] = [lost, original].map(({ at }) => at(0.5)[role].turn.toArray());
      expect(degreesBetween(a, b), role).toBeLessThan(0.1);
    }
    expect(lost.codes).toEqual([]);
  });

  it('says that its rest is an estimate, with axes of no known skeleton', async () => {
    const { rig } = rewrite(body, whole, { rolled: true });
    expect((await load({ model: skinned(body), take: resaved(rig) })).codes).toContain(
      'rest-estimated',
    );
  });
});
