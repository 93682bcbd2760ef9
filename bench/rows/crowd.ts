import { readFileSync } from 'node:fs';
import { type VRM, VRMLoaderPlugin, VRMSpringBoneLoaderPlugin, VRMUtils } from '@pixiv/three-vrm';
import { createVRMAnimationClip, VRMLookAtQuaternionProxy } from '@pixiv/three-vrm-animation';
import {
  type AnimationClip,
  AnimationMixer,
  type KeyframeTrack,
  Scene,
  type Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three';
import { loadPlayer } from '../../src/player';
import type { Player } from '../../src/player/api';
import { corpusPath } from '../../src/testing/corpus';
import { exportProject } from '../../src/testing/exports';
import { projectOf } from '../../src/testing/library';
import { loadInThree } from '../../src/testing/three-gltf';
import { openVrma } from '../../src/testing/three-vrm';
import { type Comparison, checkSame } from '../compare';

const MODEL = 'models/godette/Godette_vrm_v4.vrm';
const BASE = 'motions/glb/viverse_walk.glb';
const UPPER = 'motions/json/emote-clap-animation.json';
const COUNT = 100;
const FRAME_SECONDS = 1 / 60;
/** Between one character's start and the next's. It is no whole number of frames or keys. */
const STAGGER_SECONDS = 0.0437;

const read = (path: string): Uint8Array => new Uint8Array(readFileSync(corpusPath(path)));
const placeOf = (index: number): [number, number, number] => [
  index % 10,
  0,
  Math.floor(index / 10),
];

interface Crowd {
  scene: Scene;
  /** Starts one character's two layers. */
  start(index: number): void;
  update(seconds: number): void;
}

/**
 * A hundred characters, each with one clip on its upper body over another, up to where a renderer
 * would draw. With `fitBody` the player does more than the peer, and its limbs end up elsewhere.
 */
export async function crowd(fitBody: boolean): Promise<Comparison> {
  const [theirs, ours] = [await inThreeVrm(fitBody), await inPlayer(fitBody)];
  for (let index = 0; index < COUNT; index++) {
    for (const side of [theirs, ours]) {
      side.start(index);
      side.update(STAGGER_SECONDS);
    }
  }
  // A mix is kept clear 1.5 s at a time, and every turn must pay its share of that.
  const count = fitBody ? 90 : 30;
  const [numerator, denominator] = [theirs, ours].map((side) => framesOf(side, count));
  numerator();
  denominator();
  for (const [index, { humanoid }] of theirs.vrms.entries()) {
    for (const [role, { node }] of Object.entries(humanoid.rawHumanBones)) {
      // Keeping the mix clear moves limbs, which the peer leaves where the two clips put them.
      if (fitBody && /^(left|right)/.test(role)) continue;
      const there = new Vector3().setFromMatrixPosition(node.matrixWorld);
      const metres = there.distanceTo(ours.player.bone(role, `${index}`).position);
      checkSame(
        `Millimetres from three-vrm's ${role} on ${index}`,
        1000 * metres,
        fitBody ? 10 : 0.1,
      );
    }
  }
  return { numerator, denominator, count };
}

/** Each frame also does what `WebGLRenderer` does first: world matrices, then each skin's. */
function framesOf({ scene, update }: Crowd, count: number): () => void {
  const skeletons = new Set<Skeleton>();
  scene.traverse((object) => object instanceof SkinnedMesh && skeletons.add(object.skeleton));
  return () => {
    for (let frame = 0; frame < count; frame++) {
      update(FRAME_SECONDS);
      scene.updateMatrixWorld();
      for (const skeleton of skeletons) skeleton.update();
    }
  };
}

async function inPlayer(fitBody: boolean): Promise<Crowd & { player: Player }> {
  const player = await loadPlayer(undefined, { physics: false });
  await player.loadMotion('base', read(BASE));
  await player.loadMotion('upper', read(UPPER));
  const model = read(MODEL);
  for (let index = 0; index < COUNT; index++)
    await player.addCharacter(`${index}`, model, { position: placeOf(index) });
  return {
    player,
    scene: new Scene().add(player.object),
    start(index) {
      const options = { character: `${index}`, loop: true, fitBody };
      // The mixer does not add up a cycle's travel.
      player.play('base', { ...options, root: 'authored' });
      player.play('upper', { ...options, mask: { list: ['spine'] } });
    },
    update: (seconds) => player.update(seconds),
  };
}

/** As three-vrm's examples advise. The mixer has no masks, so each clip is cut down to its part. */
async function inThreeVrm(fitBody: boolean): Promise<Crowd & { vrms: VRM[] }> {
  const vrms: VRM[] = [];
  // It would say a hundred times that it ignores this model's look-at curves.
  const { warn } = console;
  console.warn = () => {};
  for (let index = 0; index < COUNT; index++) {
    const vrm = await loadWithoutSprings();
    vrm.scene.position.fromArray(placeOf(index));
    vrms.push(vrm);
  }
  console.warn = warn;
  const [base, upper] = await Promise.all(
    [BASE, UPPER].map((path) => clipOn(vrms[0], path, fitBody)),
  );
  const spine = vrms[0].humanoid.getNormalizedBoneNode('spine');
  const isUpper = ({ name }: KeyframeTrack): boolean =>
    spine?.getObjectByName(name.split('.')[0]) !== undefined;
  upper.tracks = upper.tracks.filter(isUpper);
  base.tracks = base.tracks.filter(({ name }) => !upper.tracks.some((over) => over.name === name));
  const mixers = vrms.map(({ scene }) => new AnimationMixer(scene));
  return {
    vrms,
    scene: new Scene().add(...vrms.map(({ scene }) => scene)),
    start(index) {
      for (const clip of [base, upper]) mixers[index].clipAction(clip).play();
    },
    update(seconds) {
      for (let index = 0; index < COUNT; index++) {
        mixers[index].update(seconds);
        vrms[index].update(seconds);
      }
    },
  };
}

async function loadWithoutSprings(): Promise<VRM> {
  const { scene, userData } = await loadInThree(read(MODEL), (parser) => {
    const springBonePlugin = new VRMSpringBoneLoaderPlugin(parser);
    springBonePlugin.afterRoot = async () => {};
    return new VRMLoaderPlugin(parser, { springBonePlugin });
  });
  const vrm: VRM = userData.vrm;
  VRMUtils.combineSkeletons(scene);
  VRMUtils.combineMorphs(vrm);
  VRMUtils.rotateVRM0(vrm);
  if (vrm.lookAt)
    scene.add(Object.assign(new VRMLookAtQuaternionProxy(vrm.lookAt), { name: 'gaze' }));
  return vrm;
}

/** The peer cannot read these files, so it is given each as a VRMA that was made on this model. */
async function clipOn(vrm: VRM, file: string, fitBody: boolean): Promise<AnimationClip> {
  const project = projectOf(MODEL, [{ strips: [{ file, fitBody, root: 'authored' }] }]);
  const { files } = await exportProject(project, { format: 'vrma' });
  return createVRMAnimationClip((await openVrma(files[0])).animation, vrm);
}
