import { text } from '../base/text';
import { encodeVpd } from '../formats/vpd/write';
import { VPD_NAMES } from './mmd/names';
import { headerOf, prepareSamples } from './mmd/prepare';
import type { Writer } from './writer';

/** Writes the segment's first frame. */
export const writeVpd: Writer = async ({
  name,
  model,
  segments: [segment],
  options,
  onProgress,
}) => {
  const goals = { legs: options.legs ?? 'ik', hasSwitches: false };
  const still = { ...segment, times: segment.times.subarray(0, 1) };
  const samples = prepareSamples(model, still, VPD_NAMES, goals, onProgress);
  const { nodes, morphs } = samples.rig;
  const pose = {
    ...headerOf(model),
    bones: [...samples.boneTracks.values()]
      .sort((a, b) => a.node - b.node)
      .map(({ node, positions, rotations }) => ({
        name: nodes[node].name,
        position: positions.map((value, k) => value - nodes[node].position[k]),
        rotation: rotations,
      })),
    morphs: samples.morphs.map(({ target, values }) => ({
      name: morphs[target].name,
      weight: values[0],
    })),
  };
  return {
    files: [{ name: `${name}.vpd`, bytes: encodeVpd(pose) }],
    warnings: samples.warnings,
    counts: [
      { label: text`Bones`, value: pose.bones.length },
      { label: text`Morphs`, value: pose.morphs.length },
    ],
    coverage: [samples.coverage],
  };
};
