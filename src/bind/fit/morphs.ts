import type { Clip, Track } from '../../rig/clip';
import { lookUpShape } from '../../rig/face/shapes';
import { matchNames } from '../../rig/mmd/names';
import type { Morph, Rig } from '../../rig/rig';
import { chosenShape, type FittedFace, fitFace } from '../face/match';
import type { ConfiguredRig } from '../options';
import { isCopy, matchIndexedMorph } from './match-names';
import { isExportOf } from './own-body';
import { isOwnFbx, originsOf } from './own-fbx';

/** Puts a clip's morph tracks on a character. */
export function fitMorphs(clip: Clip, source: ConfiguredRig, to: ConfiguredRig): FittedFace {
  const tracks = clip.tracks.filter(({ channel }) => channel === 'morph');
  // A motion that came from the character keys its own morphs, whatever its face table takes them for.
  const isOwn =
    (source.rig.kind === 'names' && isExportOf(clip, to.rig)) || isCopy(source.rig, to.rig);
  const target = isOwn ? { ...to, settings: {} } : to;
  const own = isOwnFbx(clip, to.rig)
    ? originsOf(source.rig.morphs, to.rig.morphs)
    : ownMorphs(source, target, isOwn);
  const direct = tracks
    .filter((track) => own[track.target] >= 0)
    .map((track) => ({ ...track, target: own[track.target] }));
  const face = fitFace(
    tracks.filter((track) => own[track.target] < 0),
    source,
    target,
  );
  const taken = new Set(direct.map((track) => track.target));
  const both = [...direct, ...face.tracks.filter((t) => !taken.has(t.target))];
  return { ...face, tracks: source.rig.kind === 'names' ? withoutDriven(both, target.rig) : both };
}

/** The target's morph for each that a motion names in a way of its own, or else -1. */
function ownMorphs(source: ConfiguredRig, target: ConfiguredRig, isOwn: boolean): number[] {
  const { rig } = source;
  const { morphs } = target.rig;
  if (rig.kind === 'mmdNames' && target.rig.mmd) {
    // A VMD cuts names short. A table that gives a standard name another meaning comes first.
    const isRemapped = (name: string): boolean =>
      Boolean(chosenShape(target, name) && lookUpShape(name));
    return matchNames(rig.morphs, morphs).map((morph, i) =>
      morph < 0 || chosenShape(source, rig.morphs[i].name) || isRemapped(morphs[morph].name)
        ? -1
        : morph,
    );
  }
  const place = ({ name, target: at }: Morph): string => `${at?.node} ${at?.index} ${name}`;
  const placed = new Map(isOwn ? morphs.map((morph, i) => [place(morph), i]) : []);
  return rig.morphs.map((morph, i) => {
    if (rig.kind === 'names') return matchIndexedMorph(rig, i, target.rig);
    return morph.target && !chosenShape(source, morph.name) ? (placed.get(place(morph)) ?? -1) : -1;
  });
}

/** three-vrm sets a morph target from the expressions that drive it, whatever else keys it. */
function withoutDriven(tracks: Track[], { morphs }: Rig): Track[] {
  const expressions = tracks.map(({ target }) => morphs[target]).filter((m) => m.expression);
  const driven = new Set(expressions.flatMap(({ members = [] }) => members.map((m) => m.morph)));
  return tracks.filter(({ target }) => !driven.has(target));
}
