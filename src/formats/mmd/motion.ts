import { checkLimit } from '../../base/limits';
import type { FieldName } from '../../base/name-field';
import type { Warning } from '../../base/problem';
import type { Clip } from '../../rig/clip';
import { MMD_METRES_PER_UNIT } from '../../rig/mmd/types';
import { createNode, createRig } from '../../rig/rig';
import type { Asset } from '../asset';

interface MmdMotion {
  bones: FieldName[];
  morphs: FieldName[];
  clips: Clip[];
  warnings: Warning[];
}

/** A VMD or VPD as an asset. It has no skeleton: its rig is only the names that it keys. */
export function assembleMotion(format: 'vmd' | 'vpd', motion: MmdMotion): Asset {
  const { bones, morphs, clips, warnings } = motion;
  checkLimit('bones', bones.length);
  const rig = createRig(
    bones.map((bone) => createNode(bone.name, -1, bone)),
    {
      kind: 'mmdNames',
      morphs,
      space: { metresPerUnit: MMD_METRES_PER_UNIT, rotation: [0, 0, 0, 1] },
    },
  );
  return { format, rig, clips, stated: { unit: true, up: true, roles: false }, warnings };
}
