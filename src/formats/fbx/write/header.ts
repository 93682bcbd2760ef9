import { CREATOR } from '../note';
import { CUSTOM_TIME_MODE, FRAME_RATES } from '../settings';
import { block, FILE_STAMP, field, type TypedRecord, VERSION } from './binary';
import { properties, property, SCENE_ROOT } from './graph';
import type { FbxScene } from './scene';

/** Each axis as its index and sign. Both are right-handed, as Maya's two settings are. */
const AXES = {
  y: { UpAxis: [1, 1], FrontAxis: [2, 1], CoordAxis: [0, 1], OriginalUpAxis: [1, 1] },
  z: { UpAxis: [2, 1], FrontAxis: [1, -1], CoordAxis: [0, 1], OriginalUpAxis: [2, 1] },
};

/** The records that come before a file's objects. */
export function headerOf(scene: FbxScene): TypedRecord[] {
  const document = [
    properties(property.string('ActiveAnimStackName', scene.takes[0]?.name ?? '')),
    field('RootNode', SCENE_ROOT),
  ];
  return [
    block('FBXHeaderExtension', [
      field('FBXHeaderVersion', 1003),
      field('FBXVersion', VERSION),
      field('EncryptionType', 0),
      field('Creator', CREATOR),
      sceneInfoOf(scene),
    ]),
    ...FILE_STAMP,
    field('Creator', CREATOR),
    settingsOf(scene),
    block('Documents', [field('Count', 1), block('Document', document, 1n, '', 'Scene')]),
    block('References', []),
  ];
}

function sceneInfoOf({ credits }: FbxScene): TypedRecord {
  const metadata = block('MetaData', [
    field('Version', 100),
    field('Title', credits?.title ?? ''),
    field('Subject', ''),
    field('Author', credits?.authors.join(', ') ?? ''),
    field('Keywords', ''),
    field('Revision', ''),
    field('Comment', credits?.terms ?? ''),
  ]);
  const info = [field('Type', 'UserData'), field('Version', 100), metadata];
  return block('SceneInfo', info, 'GlobalInfo\0\x01SceneInfo', 'UserData');
}

function settingsOf({ up, fps, takes }: FbxScene): TypedRecord {
  const mode = FRAME_RATES.indexOf(fps);
  return block('GlobalSettings', [
    field('Version', 1000),
    properties(
      ...Object.entries(AXES[up]).flatMap(([name, [axis, sign]]) => [
        property.integer(name, axis),
        property.integer(`${name}Sign`, sign),
      ]),
      property.double('UnitScaleFactor', 1),
      property.double('OriginalUnitScaleFactor', 1),
      property.choice('TimeMode', mode < 0 ? CUSTOM_TIME_MODE : mode),
      property.double('CustomFrameRate', fps),
      property.time('TimeSpanStart', 0),
      property.time('TimeSpanStop', takes[0]?.durationSeconds ?? 0),
    ),
  ]);
}
