import { InputError, type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import type { CameraMotion } from '../../media/camera/keys';
import type { LightMotion } from '../../media/light/keys';
import type { Clip, Switch } from '../../rig/clip';
import { modelNameIn } from '../../rig/mmd/names';
import { MMD_FPS } from '../../rig/mmd/types';
import type { Asset } from '../asset';
import type { ExportNote } from '../export-note';
import { Cursor } from '../mmd/cursor';
import { assembleMotion } from '../mmd/motion';
import { readCameraKeys } from './camera';
import { Names } from './keys';
import { KEY_BYTES, MODEL_NAME_BYTES, SIGNATURE_BYTES } from './layout';
import { readLightKeys } from './light';
import { readVmdNote } from './note';
import { readBoneKeys, readIkKeys, readMorphKeys } from './sections';

/** Reads a VMD motion. The file may end after any section. */
export function readVmd(bytes: Uint8Array): Asset {
  const cursor = new Cursor(bytes);
  const header = readHeader(cursor, bytes);
  const bones = new Names('bones');
  const morphs = new Names('morphs');
  const body = readBoneKeys(cursor, bones);
  const tracks = body.tracks.concat(cursor.remaining > 0 ? readMorphKeys(cursor, morphs) : []);
  const { camera, light, switches, warnings } = readLaterSections(cursor, bones, tracks.length > 0);

  const clip: Clip = {
    name: '',
    durationSeconds: [...tracks, ...switches].reduce(
      (end, { times }) => Math.max(end, times[times.length - 1]),
      0,
    ),
    fps: MMD_FPS,
    tracks,
    switches: [...switches, ...body.switches],
    ...header,
  };
  if (tracks.length === 0 && camera) {
    const what = text`This is a camera motion. It has no bone or morph keys to play on a character.`;
    warnings.push(warning('camera-only', what));
  } else if (tracks.length === 0 && !light) {
    warnings.push(warning('no-motion', text`The motion has no bone or morph keys.`));
  }
  if (camera?.some(({ isOrthographic }) => isOrthographic)) {
    const what = text`Camera keys that switch perspective off are drawn in perspective.`;
    warnings.push(warning('camera-orthographic', what));
  }
  const asset = assembleMotion('vmd', {
    bones: bones.list,
    morphs: morphs.list,
    clips: tracks.length > 0 ? [clip] : [],
    warnings: [...warnings, ...cursor.warnings()],
  });
  return { ...asset, camera, light };
}

function readHeader(cursor: Cursor, file: Uint8Array): ExportNote & Pick<Clip, 'modelName'> {
  const signature = cursor.name(Math.min(SIGNATURE_BYTES, cursor.remaining));
  if (!signature.startsWith('Vocaloid Motion Data')) {
    throw new InputError('wrong-format', text`This is not a VMD motion.`);
  }
  // The name of the model, which was half as long in the first version.
  const nameBytes = signature.startsWith('Vocaloid Motion Data file')
    ? MODEL_NAME_BYTES / 2
    : MODEL_NAME_BYTES;
  const modelName = modelNameIn(nameBytes, cursor.name(nameBytes));
  return { modelName, ...readVmdNote(file.subarray(0, SIGNATURE_BYTES + nameBytes)) };
}

interface LaterSections {
  camera?: CameraMotion;
  light?: LightMotion;
  switches: Switch[];
  warnings: Warning[];
}

/** Some tools end a file with junk, so an error here does not discard the motion before it. */
function readLaterSections(cursor: Cursor, bones: Names, hasMotion: boolean): LaterSections {
  const found: LaterSections = { switches: [], warnings: [] };
  try {
    if (cursor.remaining > 0) found.camera = readCameraKeys(cursor);
    if (cursor.remaining > 0) found.light = readLightKeys(cursor);
    if (cursor.remaining > 0) cursor.skip(cursor.count(KEY_BYTES.shadow) * KEY_BYTES.shadow);
    if (cursor.remaining === 0) return found;
    const { switches, hides } = readIkKeys(cursor, bones);
    found.switches = switches;
    if (hides) {
      found.warnings.push(
        warning('visibility-ignored', text`Keys that hide the model are not used.`),
      );
    }
  } catch (error) {
    if (!(hasMotion && error instanceof InputError)) throw error;
    const what = text`The file is damaged after its bone and morph keys, so any IK switches are lost.`;
    found.warnings.push(warning('ends-early', what));
  }
  return found;
}
