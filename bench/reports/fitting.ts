import {
  AIM,
  CLAP,
  GENE,
  GODETTE,
  IDLE,
  LIBRARY,
  type MeasuredPlay,
  type Motion,
  playOn,
} from '../../src/testing/fitting';

/** Every skinned humanoid of the corpus and three builds made in code, before and after `fitBody`. */

const MODELS = {
  Gene: GENE,
  Miku: 'models/appearance-miku/Appearance Miku_BDEF_mod-v04.pmx',
  Mokou: 'models/mokou/mokou_A.pmd',
  'Unity-chan': 'models/unitychan/unitychan.fbx',
  Churro: 'models/churro/ChurroChurro.vrm',
  'Cool Loops': 'models/cool-loops/cool_loops.vrm',
  Godette: GODETTE,
  'Human male VRM': 'models/human-male-vrm1/human_male.vrm',
  Astroboy: 'models/astroboy-max/astro_max.dae',
  Cowboy: 'models/cowboy/model.dae',
  Kenney: 'models/kenney-character/maya_kenney_character_7700_binary.fbx',
  'Unreal mannequin': 'models/mannequin-ue-names/human-male.glb',
  Quaternius: LIBRARY,
  Arnaud: 'models/pab-arnaud/arnaud.fbx',
  Robot: 'models/robot-expressive/RobotExpressive.glb',
  Stout: 'stout',
  'Big-headed': 'bigHeaded',
  'Narrow-shouldered': 'narrowShouldered',
};

type Measure = (play: MeasuredPlay) => number;
const inside: Measure = (play) => play.shareInside(20);
const gap: Measure = (play) => Math.max(play.handGap(), -play.wristsApart());
const sunk: Measure = (play) => Math.max(0, -Math.min(...play.lowest()));

const COLUMNS: Record<string, [Motion, Measure]> = {
  'Idle, %': [IDLE, inside],
  'Walk, %': [{ file: 'motions/bvh/cmu_12_01_walk.bvh' }, inside],
  'Run, %': [{ file: 'motions/fbx/pab_run.fbx' }, inside],
  'Dance, %': [{ file: 'motions/vmd/wavefile_v2.vmd' }, inside],
  'Crossed, %': [{ file: 'motions/fbx/pab_crossarms.fbx' }, inside],
  'Aim, cm': [AIM, gap],
  'Clap, cm': [CLAP, gap],
  'Roll, cm': [{ file: LIBRARY, clip: 'Roll_RM' }, sunk],
  'Kneel, cm': [{ file: LIBRARY, clip: 'Fixing_Kneeling' }, sunk],
  'Fall, cm': [{ file: LIBRARY, clip: 'Death01' }, sunk],
};

const row = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const heads = ['Character', ...Object.keys(COLUMNS), 'Jolt'];
row(heads);
row(heads.map(() => '---'));
for (const [name, model] of Object.entries(MODELS)) {
  const cells = [name];
  let jolt = 0;
  for (const [motion, measure] of Object.values(COLUMNS)) {
    const plain = await playOn(model, [{ strips: [{ ...motion, fitBody: false }] }]);
    const fitted = await playOn(model, [{ strips: [motion] }]);
    cells.push([plain, fitted].map((play) => (100 * measure(play)).toFixed(1)).join(' → '));
    jolt = Math.max(jolt, fitted.joltOver(plain));
  }
  row([...cells, jolt.toFixed(2)]);
}
