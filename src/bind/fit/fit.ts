import { InputError, type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import { type Clip, leavesRest, movesNode, type Track } from '../../rig/clip';
import { createPose } from '../../rig/pose';
import { isReflected } from '../../rig/reflection';
import type { Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { createWorld, type World } from '../../rig/world';
import { withoutFollowing } from '../../solve/followers';
import { solveMmdMotion } from '../../solve/mmd/solve';
import { standardMmdRig } from '../../solve/mmd/standard';
import { eyeNodes, readGaze, writeGaze } from '../face/gaze';
import { boneVector, hipAxis } from '../humanoid/body';
import type { FittedContext, Performance } from '../modifiers/modifier';
import { modify } from '../modifiers/table';
import type { BindOptions, ConfiguredRig, FitReport } from '../options';
import { spaceArmTracks, spacingLeft } from '../retarget/arm-spacing';
import { retarget, retargetedNodes } from '../retarget/retarget';
import { templateRig } from '../retarget/template';
import { copyByName, putOnTemplate } from './bare-clip';
import { copyByBone, outerNodes } from './by-bone';
import { withHeldPose } from './held-pose';
import { isCopy, matchNodes, type PairedRigs } from './match-names';
import { fitMorphs } from './morphs';
import { isForOwnBody } from './own-body';
import { fromOwnBvh } from './own-bvh';
import { fromOwnFbx } from './own-fbx';
import { reconcileSkeletons } from './same-skeleton';
import { unbakedTracks } from './unbake';

/** A clip whose tracks address the character's rig. */
export interface FittedClip extends Omit<FittedContext, 'rig'> {
  clip: Clip;
  report: FitReport;
  /** Whether it came from final poses of an MMD model, in which helper IK is solved already. */
  isBaked?: boolean;
}

/** A clip's transform and gaze tracks on the target. */
interface FittedBody {
  route: 'bones' | 'roles';
  tracks: Track[];
  switches?: Clip['switches'];
  /** The names of bones that move and have no match. */
  unmatched: string[];
  warnings?: Warning[];
  /** Whether it has the character's arm spacing in it already, though its file does not state that. */
  isSpaced?: boolean;
  origin?: FittedClip['origin'];
}

/**
 * Puts a clip on a character: as authored on its own rig, by bone on the same skeleton from another
 * file, and otherwise through humanoid roles. Only what the clip keys is keyed in the result.
 * Throws `InputError` if nothing that it moves has a match.
 */
export function fitClip(
  whole: Clip,
  source: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions,
): FittedClip {
  const modified = modify('source', whole, options, { rig: source.rig });
  // Bare bone names have no rest pose until `fitBare` finds them one, so their tracks wait for that.
  const clip = source.rig.kind === 'names' ? whole : modified;
  const mayBeBaked = target.rig.mmd !== undefined && source.rig.kind !== 'mmdNames';
  if (source.rig === target.rig) {
    return {
      clip: target.rig.followers ? { ...clip, tracks: withoutFollowing(clip, target.rig) } : clip,
      report: { route: 'bones', unmatchedBones: [], unmatchedMorphs: [], warnings: [] },
      isBaked: mayBeBaked,
    };
  }
  const armSpacing = spacingLeft(target.settings.armSpacing, clip.armSpacing);
  const spaced = { ...target, settings: { ...target.settings, armSpacing } };
  const body = fitSkeleton(withHeldPose(clip, source.rig), source, spaced, options);
  const face = fitMorphs(modified, source, target);
  const isBaked = mayBeBaked && body.route === 'bones';
  if (isBaked) {
    const baked = { ...clip, tracks: [...body.tracks, ...face.tracks] };
    body.tracks = unbakedTracks(baked, target.rig).slice(0, body.tracks.length);
  }
  if (body.route === 'bones') {
    const own = withoutFollowing({ ...clip, tracks: body.tracks }, target.rig);
    body.tracks = armSpacing && !body.isSpaced ? spaceArmTracks(own, target.rig, armSpacing) : own;
  }
  const tracks = [...body.tracks, ...face.tracks];
  const unmatched = [...body.unmatched, ...face.unmatched];
  if (tracks.length === 0 && body.unmatched.length > 0)
    throw nothingMatches(source.rig, target.rig, unmatched);
  const route = body.tracks.some(movesNode) && clip.tracks.some(movesNode) ? body.route : 'face';
  const hasBody = route !== 'face' && target.rig.roles.hips !== undefined;
  const origin = hasBody && !isForOwnBody(clip, source.rig, target.rig) ? body.origin : undefined;
  const report: FitReport = {
    route,
    ...(origin && { isForAnotherBody: true }),
    unmatchedBones: body.unmatched,
    unmatchedMorphs: face.unmatched,
    warnings: body.warnings ?? [],
  };
  if (tracks.length === 0 && unmatched.length > 0) {
    const what = text`It moves only the face, and the character has none of its shapes: ${listNames(unmatched)}.`;
    report.warnings.push(warning('no-face-match', what));
  }
  return {
    clip: { ...clip, tracks, switches: body.switches },
    report,
    isBaked,
    origin,
    isSpaced: Boolean(target.settings.armSpacing),
  };
}

function nothingMatches(source: Rig, target: Rig, names: string[]): InputError {
  const isHuman = (rig: Rig): boolean => roleEntries(rig.roles).length > 0;
  const moved = listNames(names);
  const why = !isHuman(target)
    ? text`The character is not a humanoid, and has none of the bones that the motion moves: ${moved}.`
    : source.kind === 'names' && isHuman(source)
      ? text`The clip has no rest pose, so it plays only on the skeleton that it was made for. It moves ${moved}.`
      : text`The character has no match for anything that the motion moves: ${moved}.`;
  return new InputError('no-match', why);
}

function fitSkeleton(
  clip: Clip,
  file: ConfiguredRig,
  target: ConfiguredRig,
  options: BindOptions,
): FittedBody {
  const source = file.rig;
  if (source.kind === 'mmdNames') return fitMmd(clip, source, target, options);
  if (source.kind === 'names') return fitBare(clip, source, target, options);
  const isCorrected = file.settings.up || file.settings.bones;
  const own = isCorrected ? undefined : fromOwnBvh(clip, source, target.rig);
  if (own) return { route: 'bones', tracks: own, unmatched: [], isSpaced: true };
  const ownFbx = isCorrected ? undefined : fromOwnFbx(clip, source, target.rig);
  if (ownFbx) return { route: 'bones', tracks: ownFbx, unmatched: [] };
  const pairs = matchNodes(source, target.rig);
  const [from, to] = [createWorld(source), createWorld(target.rig)];
  const paired = { clip, source, target: target.rig, pairs, from, to };
  const { isSame, size, ...alike } = reconcileSkeletons(paired);
  const sharesRoles = roleEntries(source.roles).some(([role]) => role in target.rig.roles);
  const differs = !isSame || isRemapped(file, target, pairs) || differsInReflection(paired);
  // An export has the character's very nodes, whatever roles are guessed for them.
  const isOwn = clip.isExport && !isCorrected && isCopy(source, target.rig) && isSame;
  if (sharesRoles && differs && !isOwn) return fitByRoles(clip, source, target);
  const tracks = copyByBone(alike, size);
  const outer = tracks.length > 0 ? outerNodes(source, pairs) : undefined;
  const what = text`Its bones match the character's by name but not in shape, so the motion may look wrong.`;
  return {
    route: 'bones',
    tracks: withGaze(tracks, clip, target.rig),
    unmatched: movedNames(clip, source, (node) => pairs[node] < 0 && !outer?.has(node)),
    warnings: isSame || tracks.length < 2 ? [] : [warning('skeleton-differs', what)],
  };
}

/** Whether a bone map gives a role to other bones on the two. Guesses that differ do not count. */
function isRemapped(source: ConfiguredRig, target: ConfiguredRig, pairs: number[]): boolean {
  return roleEntries(source.rig.roles).some(([role, node]) => {
    const isSet = [source, target].some(({ settings }) => settings.bones?.[role] !== undefined);
    return isSet && (target.rig.roles[role] ?? pairs[node]) !== pairs[node];
  });
}

/** Whether a joint is reflected on one and not on the other, so that the same keys turn it another way. */
function differsInReflection({ source, target, pairs, from, to }: PairedRigs): boolean {
  const signs = (rig: Rig, world: World, node: number): string =>
    String([isReflected(world.matrices, node), rig.nodes[node].scale.map(Math.sign)]);
  return Object.values(source.roles).some(
    (node) => pairs[node] >= 0 && signs(source, from, node) !== signs(target, to, pairs[node]),
  );
}

function fitByRoles(clip: Clip, source: Rig, target: ConfiguredRig): FittedBody {
  const gaze = readGaze(clip.tracks, source);
  const used = retargetedNodes(source, target.rig);
  const movesBody = clip.tracks.some(movesNode);
  const what = text`It has no rest pose, so one is estimated from the motion. Arms and legs point rightly, but the trunk, hands and feet may be off. For an exact result, use a copy that has its mesh.`;
  return {
    route: 'roles',
    tracks: [
      ...(movesBody ? retarget(clip, source, target) : []),
      ...(gaze ? writeGaze(gaze, target.rig) : []),
    ],
    unmatched: movedNames(clip, source, (node) => !used.has(node)),
    warnings: movesBody && source.stance?.isEstimated ? [warning('rest-estimated', what)] : [],
    origin: movesBody ? () => ({ rig: source, clip }) : undefined,
  };
}

/** Adds the clip's own gaze track, unless `tracks` already turn the eyes. */
function withGaze(tracks: Track[], clip: Clip, target: Rig): Track[] {
  const gaze = clip.tracks.find(({ channel }) => channel === 'gaze');
  const eyes = target.vrm ? [] : eyeNodes(target);
  const turnsEyes = tracks.some((t) => t.channel === 'rotation' && eyes.includes(t.target));
  return gaze && !turnsEyes ? [...tracks, ...writeGaze(gaze, target)] : tracks;
}

function fitMmd(clip: Clip, source: Rig, target: ConfiguredRig, options: BindOptions): FittedBody {
  const { rig } = target;
  const bones = { ...clip, tracks: clip.tracks.filter(movesNode) };
  const performOn = (standard: Rig): Performance => ({
    rig: standard,
    clip: solveMmdMotion(bones, source, standard, options).clip,
  });
  if (rig.mmd) {
    // The morphs go in too, because leg IK must allow for those that move bones.
    const { clip: solved, unmatchedBones } = solveMmdMotion(clip, source, rig, options);
    return {
      route: 'bones',
      tracks: solved.tracks.filter(movesNode),
      switches: solved.switches,
      unmatched: unmatchedBones,
      origin: () => performOn(standardMmdRig()),
    };
  }
  // With the character's own thigh-to-shin ratio, what plants the standard model's feet plants its feet.
  const world = createWorld(rig);
  const standard = standardMmdRig({
    thigh: boneVector(rig, world, 'leftUpperLeg').length(),
    shin: boneVector(rig, world, 'leftLowerLeg').length(),
    hipSpacing: hipAxis(rig, world).length(),
  });
  const solved = solveMmdMotion(bones, source, standard, options);
  const body = fitByRoles(solved.clip, standard, target);
  // IK goals have done their work by now, through the legs.
  const lost = body.unmatched.filter(
    (name) => body.tracks.length === 0 || !/IK/.test(name.normalize('NFKC')),
  );
  return { ...body, unmatched: [...lost, ...solved.unmatchedBones] };
}

function fitBare(clip: Clip, source: Rig, target: ConfiguredRig, options: BindOptions): FittedBody {
  const modifiedOn = (rig: Rig, tracks: Track[]): Clip =>
    modify('source', { ...clip, tracks }, options, { rig });
  const onTemplate = putOnTemplate(clip, source, target.rig);
  if (!onTemplate) {
    const { tracks: copied, isUsed } = copyByName(clip, source, target.rig);
    const { tracks } = modifiedOn(target.rig, copied);
    const unmatched = movedNames(clip, source, (node) => !isUsed(node));
    // Matching names are all that tells a bare clip's skeleton, unless it is an export of ours.
    const origin = clip.isExport
      ? () => onOrdinaryBody({ ...clip, tracks }, target.rig)
      : undefined;
    return { route: 'bones', tracks: withGaze(tracks, clip, target.rig), unmatched, origin };
  }
  const { rig, origins } = onTemplate;
  const gaze = clip.tracks.filter(({ channel }) => channel === 'gaze');
  const body = fitByRoles(modifiedOn(rig, [...onTemplate.clip.tracks, ...gaze]), rig, target);
  const used = new Set([...retargetedNodes(rig, target.rig)].flatMap((node) => origins[node]));
  return { ...body, unmatched: movedNames(clip, source, (node) => !used.has(node)) };
}

/** Stands in for a performer of whom nothing is known. */
function onOrdinaryBody(clip: Clip, source: Rig): Performance {
  const rig = templateRig('normalised', 1);
  return { rig, clip: { ...clip, tracks: retarget(clip, source, { rig, settings: {} }) } };
}

/** The names of the nodes that `clip` moves and that are `lost`. */
function movedNames(clip: Clip, rig: Rig, isLost: (node: number) => boolean): string[] {
  const rest = createPose(rig);
  const lost = clip.tracks.filter(
    (track) => movesNode(track) && isLost(track.target) && leavesRest(track, rest),
  );
  return [...new Set(lost.map(({ target }) => rig.nodes[target].name))];
}
