import { type Warning, warning } from '../base/problem';
import { listNames, text } from '../base/text';
import type { Asset } from '../formats/asset';
import { blankTrack, movesNode, type Track } from '../rig/clip';
import { resolveMorphs } from '../rig/morphs';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { asExpressions } from './expressions';

type MorphedModel = Pick<Asset, 'rig' | 'surface'>;

/**
 * Converts sampled tracks for a format that has only plain morph targets. Expressions and groups
 * become the targets that they drive. Gaze is dropped, as the eye bones already have it. Animated
 * morphs that change anything but vertex positions are reported. With `keepsExpressions`, a VRM's
 * expressions are kept too, along with their changes to materials.
 */
export function resolveFaces(
  model: MorphedModel,
  tracks: Track[],
  warnings: Warning[],
  keepsExpressions: boolean,
): Track[] {
  const { rig } = model;
  const keyed = tracks.filter(({ channel }) => channel === 'morph');
  const body = tracks.filter(movesNode);
  if (keyed.length === 0) return body;

  const driven = keyed.flatMap(({ target }) => [
    target,
    ...(rig.morphs[target].members ?? []).map(({ morph }) => morph),
  ]);
  const resolved = shownTracks(rig, keyed, [...new Set(driven)]);

  const { carried, lost } = classifyMorphs(model);
  const expressions = keepsExpressions && rig.vrm ? asExpressions(rig, keyed, warnings) : [];
  for (const { target } of expressions) lost.delete(target);
  const missed = resolved.filter(
    ({ target, values }) => lost.has(target) && values.some((weight) => weight !== 0),
  );
  if (missed.length > 0) {
    const names = listNames([...new Set(missed.map(({ target }) => rig.morphs[target].name))]);
    warnings.push(
      warning(
        'morphs-not-carried',
        text`The export cannot carry what these morphs do to materials or textures: ${names}.`,
      ),
    );
  }
  return [...body, ...resolved.filter(({ target }) => carried.has(target)), ...expressions];
}

/** Sampled tracks with a VRM's expressions as they show, for a format that knows no overrides. */
export function withOverrides(rig: Rig, tracks: Track[]): Track[] {
  const keyed = tracks.filter(({ channel }) => channel === 'morph');
  const expressions = keyed.filter(({ target }) => rig.morphs[target].expression);
  if (expressions.length === 0) return tracks;
  const shown = shownTracks(
    rig,
    keyed,
    expressions.map(({ target }) => target),
  );
  return tracks.map((track) => shown[expressions.indexOf(track)] ?? track);
}

/** The weights that `morphs` show under `keyed`, whose tracks share their times. */
function shownTracks(rig: Rig, keyed: Track[], morphs: number[]): Track[] {
  const { times } = keyed[0];
  const tracks = morphs.map((morph) => blankTrack('morph', morph, times, 'linear'));
  const weights = createPose(rig).morphs;
  const shown = new Float64Array(weights.length);
  for (let frame = 0; frame < times.length; frame++) {
    for (const { target, values } of keyed) weights[target] = values[frame];
    resolveMorphs(shown, rig, weights);
    for (const { target, values } of tracks) values[frame] = shown[target];
  }
  return tracks;
}

/** The morphs that a format with plain morph targets can store. */
export function morphTargets(model: MorphedModel): number[] {
  return [...classifyMorphs(model).carried];
}

/** Sorts morphs into those that move vertices and those that change materials or UVs, or both. */
function classifyMorphs({ rig, surface }: MorphedModel): {
  carried: Set<number>;
  lost: Set<number>;
} {
  if (surface?.kind !== 'mesh') {
    const indices = [...rig.morphs.keys()];
    return {
      carried: new Set(indices.filter((morph) => rig.morphs[morph].target)),
      lost: new Set(indices.filter((morph) => rig.morphs[morph].expression?.changesMaterials)),
    };
  }
  const offsets = surface.meshes
    .flatMap(({ morphs }) => morphs)
    .filter(({ vertices }) => vertices.length > 0);
  const tints = surface.materials.flatMap(({ mmd }) => mmd?.morphs ?? []);
  const moves = offsets.filter(({ attribute }) => attribute === 'position');
  const slides = offsets.filter(({ attribute }) => attribute === 'uv');
  return {
    carried: new Set(moves.map(({ morph }) => morph)),
    lost: new Set([...slides, ...tints].map(({ morph }) => morph)),
  };
}
