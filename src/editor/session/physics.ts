import { shallow } from 'zustand/shallow';
import { text } from '../../base/text';
import type { CompiledCharacter, Evaluator } from '../../runtime/evaluator';
import { CACHE_BYTES, inventoryOf } from '../../runtime/physics';
import { playsLargeClips } from '../../workers/large-clips';
import { type Connect, createPhysicsClient } from '../../workers/physics-client';
import type { Editor } from '../state/editor';
import { dismiss, notify } from '../state/notices';
import { PhysicsPreview, type PlayheadMotion } from '../state/physics-preview';
import { readPlayhead } from './physics-playhead';

/** A drag edits many times a second, so simulation starts only once it pauses. */
const SETTLE_MILLISECONDS = 80;

/** Keeps `editor.physics` following the cast and the playhead. `connect` replaces the worker. */
export function startPhysics(editor: Editor, connect?: Connect): void {
  const { content, physics, preferences, transport, view } = editor;
  let previews: (PhysicsPreview | undefined)[] = [];
  let playhead: PlayheadMotion | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The notice of a failure. Physics stays off until it is restarted, or switched off and on. */
  let failure: number | undefined;
  /** The notice that asks before sending large clips to the worker, and the answer. */
  let largeClipNotice: number | undefined;
  let allowsLargeClips = false;

  const send = createPhysicsClient(
    {
      onFrames(run, warnings) {
        const character = previews.findIndex((preview) => preview?.exact === run);
        const file = content.getState().cast[character]?.model.path;
        for (const { text: what } of file ? warnings : []) {
          notify(editor, what, { tone: 'warning', file });
        }
        follow();
      },
      onFailure(cause) {
        for (const preview of previews) preview?.close();
        const what = cause
          ? text`Hair and cloth physics stopped (${cause}). Everything else still plays.`
          : text`Hair and cloth physics stopped, perhaps for lack of memory. Everything else still plays.`;
        const offer = { label: text`Restart physics`, run: restart };
        failure = notify(editor, what, { tone: 'error', offer, outlivesUndo: true });
        follow();
      },
    },
    connect,
  );

  function restart(): void {
    if (failure !== undefined) dismiss(editor, failure);
    failure = undefined;
    updatePreviews();
  }

  function active(): PhysicsPreview[] {
    return wanted().filter((preview) => allowsLargeClips || !hasLargeClips(preview));
  }

  function wanted(): PhysicsPreview[] {
    // Live mode has no timeline to run ahead on, and steps its own physics.
    const isOn = preferences.getState().previewPhysics && !view.getState().live;
    if (!isOn || failure !== undefined) return [];
    return previews.flatMap((preview) =>
      preview?.evaluator.compiled.settings.physics && preview.inventory.bones.nodes.length > 0
        ? [preview]
        : [],
    );
  }

  function updatePreviews(): void {
    const before = previews;
    previews = content
      .getState()
      .cast.map((member, i) => member && renew(before[i], member.evaluator));
    for (const preview of before) if (!previews.includes(preview)) preview?.close();
    if (!shallow(previews, before)) physics.setState({ previews });
    offerLargeClips();
    clearTimeout(timer);
    if (active().some(({ isOpen }) => !isOpen)) timer = setTimeout(open, SETTLE_MILLISECONDS);
    follow();
  }

  function offerLargeClips(): void {
    // Consent lasts as long as the clips that it was given for.
    allowsLargeClips &&= previews.some((preview) => preview && hasLargeClips(preview));
    if (active().length < wanted().length) {
      const what = text`Hair and cloth are not previewed, because the motion is so long that this would take much memory. Exports still have them.`;
      const run = (): void => {
        allowsLargeClips = true;
        updatePreviews();
      };
      const offer = { label: text`Preview anyway`, run };
      largeClipNotice ??= notify(editor, what, { offer, outlivesUndo: true });
    } else if (largeClipNotice !== undefined) {
      dismiss(editor, largeClipNotice);
      largeClipNotice = undefined;
    }
  }

  function open(): void {
    for (const preview of active()) if (!preview.isOpen) preview.open(send);
    follow();
  }

  function follow(): void {
    playhead = readPlayhead(editor, playhead);
    const on = active();
    let version = 0;
    for (const preview of previews) {
      preview?.follow(playhead, on.includes(preview) ? CACHE_BYTES / on.length : 0);
      version += preview?.version ?? 0;
    }
    const state = physics.getState();
    const next = {
      ...state,
      exactSeconds: on.length > 0 ? Math.min(...on.map(({ exactSeconds }) => exactSeconds)) : null,
      isProvisional: on.some(({ isProvisional }) => isProvisional),
      version: playhead.isPlaying ? state.version : version,
    };
    if (!shallow(next, state)) physics.setState(next);
  }

  content.subscribe(updatePreviews);
  transport.subscribe(follow);
  view.subscribe((now, before) => now.live !== before.live && updatePreviews());
  preferences.subscribe((now, before) => {
    if (now.previewPhysics !== before.previewPhysics) restart();
  });
  updatePreviews();
}

function hasLargeClips({ evaluator }: PhysicsPreview): boolean {
  return playsLargeClips(evaluator.compiled.layers);
}

/** The preview for an evaluator. An edit that does not change the poses keeps the runs. */
function renew(preview: PhysicsPreview | undefined, evaluator: Evaluator): PhysicsPreview {
  const [was, now] = [preview?.evaluator.compiled, evaluator.compiled];
  if (!preview || was?.rig !== now.rig || !isAlike(was.settings.springs, now.settings.springs)) {
    return new PhysicsPreview(evaluator, inventoryOf(evaluator));
  }
  const posing = ({ layers, settings, staging, blinks }: CompiledCharacter): unknown[] => [
    layers,
    settings,
    staging,
    blinks,
  ];
  if (!now.settings.physics) preview.close();
  else if (!isAlike(posing(was), posing(now))) preview.suspend();
  preview.evaluator = evaluator;
  return preview;
}

/** Deep equality for plain data. Clips are large, so they are compared by identity. */
function isAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || 'channels' in a) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => isAlike(Reflect.get(a, key), Reflect.get(b, key)))
  );
}
