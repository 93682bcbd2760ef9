import { sampleClip, type Track } from '../core/clip';
import { copyPose, createPose } from '../core/pose';
import type { Rig } from '../core/rig';
import { parseTrackName } from '../formats/json/targets';
import { writeClipJson } from '../formats/json/write';
import { makeKeyframes } from './keyframes';
import { within } from './progress';
import type { Writer } from './writer';

export const writeJsonTakes: Writer = async (request) => {
  const { name, model, credits } = request;
  const { rig, clips, faithful, warnings, counts } = makeKeyframes(
    { ...request, onProgress: within(request.onProgress, 0, 0.7) },
    false,
  );
  const written = await writeClipJson({ ...model, credits }, clips);
  const rest = createPose(rig);
  return {
    files: [{ name: `${name}.json`, bytes: written.bytes }],
    warnings: [...warnings, ...written.warnings],
    counts,
    replay([asset], take) {
      // The file has no skeleton, so its tracks play on the character, wherever their names lead.
      const read = new Map(asset.clips[take].tracks.map((track) => [keyOf(track), track]));
      const tracks = clips[take].tracks.flatMap((own): Track[] => {
        const target = findTarget(asset.rig, written.namesOf(own).at(0));
        const track = read.get(keyOf({ channel: own.channel, target }));
        return track ? [{ ...track, target: own.target }] : [];
      });
      const clip = { ...asset.clips[take], tracks };
      return {
        rig,
        poseAt(out, time) {
          copyPose(out, rest);
          sampleClip(out, clip, time);
        },
        bones: faithful[take].map((bone) => [bone, bone]),
        morphs: tracks
          .filter(({ channel }) => channel === 'morph')
          .map(({ target }) => [target, target]),
      };
    },
  };
};

function keyOf({ channel, target }: Pick<Track, 'channel' | 'target'>): string {
  return `${channel} ${target}`;
}

/** The node or morph that a track's name became when it was read, or -1. */
function findTarget({ nodes, morphs }: Rig, trackName = ''): number {
  const path = parseTrackName(trackName);
  const node = nodes.findIndex(({ name }) => name === path?.node);
  if (path?.property !== 'morphTargetInfluences') return node;
  return morphs.findIndex(
    ({ name, target }) => name === path.index && (!target || target.node === node),
  );
}
