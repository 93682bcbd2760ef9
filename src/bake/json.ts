import { fingerprint } from '../bind/fit/own-body';
import { creditLine } from '../formats/credit-line';
import { createTrackNamer } from '../formats/json/track-names';
import { encodeClipJson } from '../formats/json/write';
import { checkValues } from './json-size';
import { makeKeyframes } from './keyframes';
import { within } from './progress';
import type { Writer } from './writer';

export const writeJson: Writer = async (request) => {
  const { name, model, credits } = request;
  const { clips, coverage, warnings, counts } = makeKeyframes(
    { ...request, onProgress: within(request.onProgress, 0, 0.7) },
    // three-vrm's normalised hips hang from no root bone, so on another VRM its turn would be lost.
    { expressions: true, addsRoot: model.rig.vrm !== undefined },
  );
  const nameTracks = await createTrackNamer(model, warnings);
  const madeFor = fingerprint(model.rig);
  const named = clips.map((clip) => ({ ...clip, tracks: nameTracks(clip), madeFor }));
  checkValues(named.flatMap(({ tracks }) => tracks));
  const bytes = encodeClipJson(named, creditLine(credits));
  return { files: [{ name: `${name}.json`, bytes }], warnings, counts, coverage };
};
