import type { Clip } from '../../core/clip';
import { checkLimit } from '../../core/limits';
import type { FieldName } from '../../core/mmd/shift-jis';
import { MMD_METRES_PER_UNIT } from '../../core/mmd/types';
import type { Warning } from '../../core/problem';
import { createNode, createRig } from '../../core/rig';
import type { Asset } from '../asset';

export interface Motion {
  bones: FieldName[];
  morphs: FieldName[];
  clips: Clip[];
  warnings: Warning[];
}

/** A VMD or VPD as an asset. It has no skeleton: its rig is only the names that it keys. */
export function assembleMotion(format: 'vmd' | 'vpd', motion: Motion): Asset {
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
