import { stem } from '../base/paths';
import { withoutRestTracks } from '../bind/modifiers/skip-rest';
import { type Clip, movesNode, playSeconds, sampleClip, type Track } from '../rig/clip';
import { createPose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import { createWorld, worldPosition } from '../rig/world';
import { classifyEnds } from './cyclic';
import type { ClipSummary } from './summary';

/** Names that tools give when the author gave none, perhaps inside Blender's `Armature|…|Layer0`. */
const STOCK_NAME = /^\s*$|(^|\|)(mixamo\.com|take ?0*1|unreal take)(\||$)/i;

/** Eyes, eyebrows, jaw and tongue. */
const MMD_FACE_BONE = /^[両左右]?(目|眉|あご|顎|舌)/;

const STRIDE_METRES = 0.4;

/** Numbers the names that repeat. */
function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((wanted) => {
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${wanted} (${n})`;
    taken.add(name);
    return name;
  });
}

export function summarizeClips(
  path: string,
  rig: Rig,
  clips: Clip[],
  renamed: Record<string, string> = {},
): ClipSummary[] {
  const own = distinct(clips.map(({ name }) => (STOCK_NAME.test(name) ? stem(path) : name)));
  const names = distinct(own.map((name) => (Object.hasOwn(renamed, name) ? renamed[name] : name)));
  return clips.map((clip, i) => {
    const isBody = movesBody(rig, clip);
    const isTravelling = travels(rig, clip);
    return {
      name: names[i],
      fileName: clip.name,
      durationSeconds: playSeconds(clip),
      startSeconds: clip.startSeconds ?? 0,
      isPose: clip.durationSeconds === 0,
      fps: clip.fps,
      calibrationSeconds: clip.calibrationSeconds ?? 0,
      movesBody: isBody,
      travels: isTravelling,
      isExport: clip.isExport,
      ...(isBody
        ? classifyEnds(rig, clip, own[i], isTravelling)
        : { isCycle: false, keepsMoving: false }),
    };
  });
}

function movesBody(rig: Rig, clip: Clip): boolean {
  const hasBones = clip.tracks.some(movesNode);
  if (rig.kind !== 'mmdNames') return hasBones;
  // MMD saves a key for every bone, even with a motion of the lips alone.
  const moving = withoutRestTracks(clip, rig).tracks;
  const isBody = (track: Track): boolean =>
    movesNode(track) && !MMD_FACE_BONE.test(rig.nodes[track.target].name);
  return moving.length === 0 ? hasBones : moving.some(isBody);
}

function travels(rig: Rig, clip: Clip): boolean {
  const positions = clip.tracks.filter(({ channel }) => channel === 'position');
  const bones =
    rig.kind === 'skeleton' && rig.roles.hips !== undefined
      ? [rig.roles.hips]
      : positions.map(({ target }) => target);
  const [from, to] = [clip.calibrationSeconds ?? 0, clip.durationSeconds].map((time) => {
    const pose = createPose(rig);
    sampleClip(pose, clip, time);
    return createWorld(rig, pose);
  });
  return bones.some(
    (node) =>
      worldPosition(to, node).sub(worldPosition(from, node)).setY(0).length() > STRIDE_METRES,
  );
}
