import { useCallback, useEffect, useRef } from 'react';
import { Quaternion, type Vector3 } from 'three';
import { createCharacter, createLayer, createStrip } from '../../project/create';
import type { BoundClip } from '../../rig/bound-clip';
import { createPose, type Pose } from '../../rig/pose';
import type { Rig } from '../../rig/rig';
import { createWorld, worldPosition } from '../../rig/world';
import { compileCharacter } from '../../runtime/evaluator';
import { defaultIn, findClip } from '../../runtime/summary';
import { type Editor, useEditor } from '../state/editor';
import { bindToCharacter } from '../state/jobs';
import { contextOf } from '../state/selection';
import type { ClipName } from '../state/view';
import type { LibraryItem } from './rows';

/** The hover delay, so that moving the pointer across the library starts no preview. */
const HOVER_MILLISECONDS = 280;
/** Longer clips are not previewed: binding one would hold up the worker for seconds. */
const LONGEST_SECONDS = 15 * 60;
/** Fitting to the body may take twenty times as long, so longer clips are previewed without it. */
const LONGEST_FITTED_SECONDS = LONGEST_SECONDS / 20;

/**
 * Loops a clip on the character until the returned function is called, or the user does anything
 * to the project or its playback. The document, its history and the playhead are left alone.
 */
export function startClipPreview(editor: Editor, name: ClipName): () => void {
  const { content, document, transport, view } = editor;
  let frame: number | undefined;
  let isStopped = false;

  async function begin(): Promise<void> {
    const file = content.getState().files[name.file];
    const clip = file && findClip(file, name.clip);
    if (!clip || clip.durationSeconds > LONGEST_SECONDS) return;
    const fitBody = clip.durationSeconds <= LONGEST_FITTED_SECONDS;
    // A binding failure is shown in the import report, and when the clip is added.
    const binding = await bindToCharacter(editor, name, { fitBody }).catch(() => undefined);
    const character = contextOf(editor).characterIndex;
    const { cast, files } = content.getState();
    const member = cast[character];
    if (isStopped || !binding || !member || !files[name.file]) return;
    const { rig } = member.model;
    const from = defaultIn(clip);
    const poseAt = loopInPlace(rig, binding.clip, from);
    let startedAt: number | undefined;
    const tick = (milliseconds: number): void => {
      startedAt ??= milliseconds;
      const seconds = (milliseconds - startedAt) / 1000;
      const pose = (out: Pose): void => poseAt(out, seconds);
      view.setState({ clipPreview: { ...name, character, rig, pose } });
      if (!binding.clip.isPose) frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  }

  function stop(): void {
    if (isStopped) return;
    isStopped = true;
    clearTimeout(timer);
    if (frame !== undefined) cancelAnimationFrame(frame);
    for (const unsubscribe of subscriptions) unsubscribe();
    if (frame !== undefined) view.setState({ clipPreview: null });
  }

  const timer = setTimeout(begin, HOVER_MILLISECONDS);
  const subscriptions = [
    document.subscribe(stop),
    transport.subscribe((now, before) => (!now.playing || !before.playing) && stop()),
  ];
  return stop;
}

/**
 * Returns the function that replaces a pose with the clip's, looping from `fromSeconds` without
 * travel. The character stays over the spot where that pose had it, so the camera need not move.
 */
function loopInPlace(
  rig: Rig,
  clip: BoundClip,
  fromSeconds: number | undefined,
): (pose: Pose, seconds: number) => void {
  const strip = createStrip(1, { in: fromSeconds, loop: -1, root: 'inPlace' });
  const layers = [createLayer(2, { strips: [strip] })];
  const evaluator = compileCharacter(createCharacter('-', { layers }), rig, () => clip);
  const root = rig.roles.hips ?? clip.ground?.root;
  if (root === undefined) return evaluator.poseAt;

  const spotOf = (pose: Pose): Vector3 => worldPosition(createWorld(rig, pose), root).setY(0);
  const first = createPose(rig);
  evaluator.poseAt(first, 0);
  const start = spotOf(first);
  const toFile = new Quaternion(...rig.space.rotation).invert();
  const tops = rig.order.filter((node) => rig.nodes[node].parent < 0);
  return (pose, seconds) => {
    const shift = spotOf(pose).sub(start).applyQuaternion(toFile);
    shift.divideScalar(rig.space.metresPerUnit);
    evaluator.poseAt(pose, seconds);
    for (const node of tops) {
      for (let k = 0; k < 3; k++) pose.positions[3 * node + k] += shift.getComponent(k);
    }
  };
}

/** Previews the clip that was last hovered or focused, until the pointer or focus leaves. */
export function useClipPreview(
  rows: readonly LibraryItem[],
): (name: ClipName, isHere: boolean) => void {
  const editor = useEditor();
  const current = useRef<ClipName & { stop(): void }>(undefined);
  // A row that is filtered away under the pointer raises no event.
  useEffect(() => (rows.length > 0 ? () => current.current?.stop() : undefined), [rows]);
  return useCallback(
    (name, isHere) => {
      const last = current.current;
      if (!isHere && (last?.file !== name.file || last.clip !== name.clip)) return;
      last?.stop();
      current.current = isHere ? { ...name, stop: startClipPreview(editor, name) } : undefined;
    },
    [editor],
  );
}
