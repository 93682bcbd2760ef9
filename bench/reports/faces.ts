import { Vector3 } from 'three';
import { layerWeight } from '../../src/blend/timing';
import { readWav } from '../../src/formats/wav/read';
import { lipSync } from '../../src/media/voice/lip-sync';
import { VOWELS } from '../../src/media/voice/vowels';
import { createLook } from '../../src/project/create';
import { DEGREE } from '../../src/rig/math';
import { compileCharacter } from '../../src/runtime/evaluator';
import { loadCharacter } from '../../src/runtime/load';
import { sightOf } from '../../src/testing/faces';
import { corpusLibrary, projectOf } from '../../src/testing/library';
import { speak } from '../../src/testing/speech';

/** How closely looks hit on the corpus's models in the middle of a walk, and how well vowels are told apart. */

const MODELS = [
  'appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  'churro/ChurroChurro.vrm',
  'godette/Godette_vrm_v4.vrm',
  'human-male-vrm1/human_male.vrm',
  'mannequin-ue-names/human-male.glb',
  'mokou/mokou_A.pmd',
  'pab-arnaud/arnaud.fbx',
  'unitychan/unitychan.fbx',
];
const YAWS = [-60, -30, 0, 30, 60];
const RISES = [-30, 0, 30];
const DISTANCES_METRES = [0.5, 3];

for (const model of MODELS) {
  const strips = [
    { file: 'motions/bvh/cmu_12_01_walk.bvh', root: 'inPlace' as const, matchHeading: true },
  ];
  const { bound, evaluator } = await loadCharacter(
    corpusLibrary(),
    projectOf(`models/${model}`, [{ strips }]),
  );
  const { from } = sightOf(evaluator, 1.5);
  const misses = YAWS.flatMap((yaw) =>
    RISES.flatMap((rise) =>
      DISTANCES_METRES.map((metres) => {
        const at = new Vector3()
          .setFromSphericalCoords(metres, (90 - rise) * DEGREE, yaw * DEGREE)
          .add(from);
        const character = { ...bound.character, looks: [createLook(at.toArray())] };
        return sightOf(compileCharacter(character, bound.rig, bound.clipOf), 1.5).degreesFrom(at);
      }),
    ),
  );
  console.log(`${model.split('/')[0].padEnd(20)}worst look ${Math.max(...misses).toFixed(2)}°`);
}

const SPELLINGS = {
  ja: 'あー いー うー えー おー',
  en: '[[A:]] [[i:]] [[u:]] [[E]] [[O:]]',
  de: 'ah ih uh eh oh',
  es: 'a i u e o',
  fi: '[[a:]] [[i:]] [[u:]] [[e:]] [[o:]]',
};
const VARIANTS = ['', '+m3', '+m7', '+f1', '+f2', '+f4', '+f5'];

/** The index of the widest vowel in the middle of what is said. */
function vowelHeard(word: string, voice: string): number {
  const sound = readWav(speak(word, voice, 80))?.sound;
  const curves = sound && lipSync(sound, { fps: 30 });
  if (!curves) return -1;
  const [samples] = sound.channels;
  const isLoud = (sample: number): boolean => Math.abs(sample) > 0.05;
  const time =
    (samples.findIndex(isLoud) + samples.findLastIndex(isLoud)) / 2 / sound.samplesPerSecond;
  const mouth = VOWELS.map((vowel) => layerWeight({ weight: curves[vowel] }, time));
  return mouth.indexOf(Math.max(...mouth));
}

for (const [language, words] of Object.entries(SPELLINGS)) {
  const right = VARIANTS.flatMap((variant) =>
    words.split(' ').filter((word, vowel) => vowelHeard(word, language + variant) === vowel),
  );
  console.log(`${language}: ${right.length} of ${VOWELS.length * VARIANTS.length} vowels`);
}
