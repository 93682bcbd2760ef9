import { text } from '../base/text';
import { encodeVpd } from '../formats/vpd/write';
import { VPD_NAMES } from './mmd/names';
import { modelName, prepareDance } from './mmd/prepare';
import type { Writer } from './writer';

/** Writes the take's first frame. */
export const writeVpd: Writer = async ({ name, model, takes: [take], options, onProgress }) => {
  const goals = { legs: options.legs ?? 'ik', hasSwitches: false };
  const still = { ...take, times: take.times.subarray(0, 1) };
  const dance = prepareDance(model, still, VPD_NAMES, goals, onProgress);
  const { nodes, morphs } = dance.rig;
  const pose = {
    modelName: modelName(model),
    armSpacing: model.settings?.armSpacing,
    bones: [...dance.lanes.values()]
      .sort((a, b) => a.node - b.node)
      .map(({ node, positions, rotations }) => ({
        name: nodes[node].name,
        position: positions.map((value, k) => value - nodes[node].position[k]),
        rotation: rotations,
      })),
    morphs: dance.morphs.map(({ target, values }) => ({
      name: morphs[target].name,
      weight: values[0],
    })),
  };
  return {
    files: [{ name: `${name}.vpd`, bytes: encodeVpd(pose) }],
    warnings: dance.warnings,
    counts: [
      { label: text`Bones`, value: pose.bones.length },
      { label: text`Morphs`, value: pose.morphs.length },
    ],
    claims: [dance.claims],
  };
};
