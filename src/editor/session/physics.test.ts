import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { text } from '../../base/text';
import { readRecording } from '../../physics/recording';
import { updateCharacter, updateProject } from '../../project/edits/settings';
import { restoreProject } from '../../project/restore';
import { createPose } from '../../rig/pose';
import { type Evaluator, withStep } from '../../runtime/evaluator';
import { degreesBetween } from '../../testing/build';
import { type HeadlessEditor, openHeadless } from '../../testing/editor';
import { simulate, steps } from '../../testing/physics';
import { snapshotAt } from '../../testing/play';
import { CHUNK_LENGTH } from '../../workers/chunks';
import {
  createPhysicsEngine,
  type PhysicsReply,
  type PhysicsRequest,
} from '../../workers/physics-engine';
import { makeSpringy, previewPhysics } from '../actions/physics';
import { previewedPhysics } from '../export/previewed-physics';
import { playedRange, posingAtPlayhead } from '../state/playhead';
import { advance } from '../transport/clock';
import { startPhysics } from './physics';

interface Bench {
  editor: HeadlessEditor;
  orders: PhysicsRequest[];
  replies: PhysicsReply[];
  /** Stands in for the worker's end of the line. */
  worker: { report(report: PhysicsReply): void };
  evaluator(): Evaluator;
  /** The viewport's pose, after a seek if a time is given. */
  shown(time?: number): Float64Array;
  until(isDone: () => boolean): Promise<unknown>;
  cached(): Promise<unknown>;
}

/** The sample, paused, with the physics engine on this thread. The exact run stops at `mostFrames`. */
async function open(mostFrames = Infinity): Promise<Bench> {
  const editor = await openHeadless();
  await editor.settle();
  editor.transport.setState({ playing: false, time: 0 });
  const orders: PhysicsRequest[] = [];
  const replies: PhysicsReply[] = [];
  const worker: Bench['worker'] = { report() {} };
  startPhysics(editor, (onReport) => {
    const obey = createPhysicsEngine((reply) => {
      replies.push(reply);
      onReport(reply);
    });
    const exact = new Set<number>();
    worker.report = onReport;
    return {
      send(order) {
        orders.push(order);
        if (order.kind === 'start' && !order.isUrgent) exact.add(order.run);
        const isCapped = order.kind === 'want' && exact.has(order.run);
        obey(isCapped ? { ...order, count: Math.min(order.count, mostFrames) } : order);
      },
      close() {},
    };
  });
  const evaluator = (): Evaluator => editor.content.getState().cast[0]?.evaluator as Evaluator;
  const until: Bench['until'] = (isDone) => vi.waitUntil(isDone, { interval: 2, timeout: 60_000 });
  return {
    editor,
    orders,
    replies,
    worker,
    evaluator,
    until,
    shown(time) {
      if (time !== undefined) editor.transport.setState({ time });
      const pose = createPose(evaluator().rig);
      posingAtPlayhead(editor, evaluator())(pose);
      return pose.values;
    },
    cached: () =>
      until(
        () => (editor.physics.getState().exactSeconds ?? 0) >= evaluator().durationSeconds - 1e-6,
      ),
  };
}

/** The most that any joint of the ponytail differs between two poses. */
function degreesApart({ rig }: Evaluator, a: Float64Array, b: Float64Array): number {
  const joints = rig.vrm?.springs[0].joints ?? [];
  return Math.max(
    ...joints.map(({ node }) => degreesBetween(a.subarray(4 * node), b.subarray(4 * node))),
  );
}

describe('the physics preview', () => {
  it('shows the bits that an export has, whether played or sought backwards', async () => {
    const { editor, evaluator, shown, cached } = await open();
    await cached();
    const exact = await simulate(evaluator());
    const times = Array.from({ length: 80 }, (_, frame) => frame / 24);
    const expected = times.map((time) => snapshotAt(exact, time).pose.values);
    editor.transport.setState({ playing: true });
    expect(times.map(shown)).toEqual(expected);
    editor.transport.setState({ playing: false });
    expect(times.toReversed().map(shown).reverse()).toEqual(expected);
    expect(
      degreesApart(evaluator(), shown(3), snapshotAt(evaluator(), 3).pose.values),
    ).toBeGreaterThan(5);
  });

  it('copies 100 MB of keys to the worker only once the user agrees', async () => {
    const { editor, evaluator, cached } = await open();
    const { rotation } = evaluator().compiled.layers[0].strips[0].clip.channels;
    const roomy = new Float32Array(new ArrayBuffer(101 * 2 ** 20), 0, rotation.keys.length);
    roomy.set(rotation.keys);
    rotation.keys = roomy;
    const { committed, commit } = editor.document.getState();
    commit(text`Gravity`, updateCharacter(committed, 0, { gravity: 2 }));
    await editor.settle();
    expect(editor.physics.getState().exactSeconds).toBe(null);

    const [{ offer }] = editor.notices.getState().notices;
    offer.run();
    await cached();
    expect(editor.notices.getState().notices).toEqual([]);
  });

  /** Pads the first clip's rotations, so that every later key travels in a later chunk. */
  function lengthen({ editor, evaluator }: Bench): void {
    const { rotation } = evaluator().compiled.layers[0].strips[0].clip.channels;
    const padded = new Float32Array(3 * CHUNK_LENGTH + 5);
    padded.set(rotation.keys);
    rotation.keys = padded;
    const { commit } = editor.document.getState();
    commit(text`Gravity`, updateCharacter(editor.project(), 0, { gravity: 2 }));
  }

  it('sends a long motion in chunks, and simulates the same bits from them', async () => {
    const bench = await open();
    const { orders, evaluator, shown, cached } = bench;
    lengthen(bench);
    await cached();
    const sizes = orders.flatMap((order) =>
      order.kind === 'keys' ? [order.chunk.byteLength] : [],
    );
    expect(sizes.slice(0, 3)).toEqual([2 ** 21, 2 ** 21, 2 ** 21]);
    expect(sizes).toHaveLength(4);
    const [{ manifest }] = orders.filter((order) => order.kind === 'open');
    const [first, ...others] = manifest.compiled.layers[0].strips;
    expect(others.some(({ clip }) => clip !== first.clip)).toBe(true);
    const exact = await simulate(evaluator());
    for (const time of [0.5, 2, 4])
      expect(shown(time)).toEqual(snapshotAt(exact, time).pose.values);
  });

  it('sends no more chunks of a motion once an edit has outdated it', async () => {
    const bench = await open();
    const { editor, orders } = bench;
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    lengthen(bench);
    while (orders.length === 0) vi.advanceTimersToNextTimer();
    const { commit } = editor.document.getState();
    commit(text`Physics`, updateCharacter(editor.project(), 0, { physics: false }));
    const sent = orders.length;
    vi.advanceTimersByTime(1000);
    expect(orders.filter(({ kind }) => kind === 'keys').length).toBeLessThan(3);
    expect(orders.slice(sent - 1).map(({ kind }) => kind)).toEqual(['close']);
  });

  it('shows a likeness beyond the cache, and says that it is one', async () => {
    const { editor, evaluator, shown, until } = await open(61);
    await until(() => editor.physics.getState().exactSeconds === 1);
    const expected = snapshotAt(await simulate(evaluator()), 4).pose.values;
    expect(degreesApart(evaluator(), shown(4), expected)).toBeGreaterThan(5);
    await until(() => degreesApart(evaluator(), shown(), expected) < 3);
    expect(editor.physics.getState().isProvisional).toBe(true);
    shown(0.5);
    expect(editor.physics.getState().isProvisional).toBe(false);
  });

  it('plays through the join of a loop with no jolt, and is exact again when paused', async () => {
    const { editor, evaluator, shown, cached } = await open();
    await cached();
    // It runs at the end of this range and walks at the start, so the cache alone would jump.
    const range = { start: 0, end: 4 };
    expect(degreesApart(evaluator(), shown(range.end), shown(range.start))).toBeGreaterThan(15);
    editor.transport.setState({ range, time: 2, playing: true });
    const poses = [shown()];
    for (let frame = 1; frame <= 300; frame++) {
      const { time } = editor.transport.getState();
      poses.push(shown(advance(time, 1 / 60, playedRange(editor), true).time));
      // The engine shares this thread, and works while the test waits.
      await new Promise((resolve) => setTimeout(resolve));
    }
    const turns = poses.slice(1).map((pose, i) => degreesApart(evaluator(), poses[i], pose));
    const [running, join] = [turns.slice(0, 115), turns.slice(115, 130)];
    expect(Math.max(...join)).toBeLessThan(1.5 * Math.max(...running));
    // The ponytail then falls as it slows to a walk, and goes back to the cache without a jump.
    expect(Math.max(...turns)).toBeLessThan(5);
    editor.transport.setState({ playing: false });
    expect(shown(0.1)).toEqual(snapshotAt(await simulate(evaluator()), 0.1).pose.values);
  });

  it('runs again for an edit that changes the poses, and only for that', async () => {
    const { editor, orders, evaluator, shown, cached } = await open();
    await cached();
    const { commit } = editor.document.getState();
    const opened = (): number => orders.filter(({ kind }) => kind === 'open').length;
    commit(text`Rename`, updateProject(editor.project(), { name: 'Renamed' }));
    expect(editor.physics.getState().exactSeconds).toBeGreaterThan(1);

    for (const gravity of [2, 3, 4])
      commit(text`Drag`, updateCharacter(editor.project(), 0, { gravity }));
    expect(editor.physics.getState()).toMatchObject({ exactSeconds: 0, isProvisional: true });
    await cached();
    expect(opened()).toBe(2);
    expect(shown(2)).toEqual(snapshotAt(await simulate(evaluator()), 2).pose.values);
    const count = (kind: PhysicsRequest['kind']): number =>
      orders.filter((order) => order.kind === kind).length;
    expect([count('open') - count('close'), count('start') - count('stop')]).toEqual([1, 1]);
  });

  it('keeps the frames before an edit, and has the bits of a fresh simulation after it', async () => {
    const { editor, replies, evaluator, shown, cached } = await open();
    await cached();
    const { commit } = editor.document.getState();
    const times = steps(0, 4);
    const before = times.map(shown);
    replies.length = 0;
    const pin = restoreProject({
      kasane: 1,
      characters: [{ model: 'model', pins: [{ bone: 'leftHand', start: 3, end: 4 }] }],
    }).characters[0].pins;
    commit(text`Pin`, updateCharacter(editor.project(), 0, { pins: pin }));
    expect(editor.physics.getState().exactSeconds).toBe(0);
    await cached();
    const [first] = replies.flatMap((reply) =>
      reply.kind === 'frames' && reply.made > 0 && reply.count > 2 * 60 ? reply : [],
    );
    expect(first.count - first.made).toBeGreaterThan(2.5 * 60);
    const exact = await simulate(evaluator());
    expect(times.map(shown)).toEqual(times.map((time) => snapshotAt(exact, time).pose.values));
    expect(times.map(shown)).not.toEqual(before);
  });

  it('lends its frames to an export of the same poses, as they come, and to no other', async () => {
    const { editor, evaluator, until } = await open();
    await until(() => editor.physics.getState().previews[0]?.isOpen === true);
    const recording = previewedPhysics(editor, 0);
    const lent = await readRecording(recording, evaluator(), 200);
    expect(lent).toHaveLength(200);
    const [own, borrowed] = [{}, { recording, durationSeconds: 3 }].map((options) =>
      simulate(evaluator(), options),
    );
    for (const time of [0, 1.234, 3, 3.5]) {
      expect(snapshotAt(await borrowed, time).pose).toEqual(snapshotAt(await own, time).pose);
    }

    const nodding = withStep(evaluator(), {
      phase: 'body',
      apply: ({ rotations }, time) => time > 3 && rotations.set([0.6, 0, 0, 0.8]),
    });
    expect(await readRecording(recording, nodding, 200)).toEqual([]);
    // The preview stops at the end of the timeline.
    expect(await readRecording(recording, evaluator(), 60 * 60)).toEqual([]);
  });

  it('lends an export no frames of chains that were changed after it began', async () => {
    const { editor, evaluator, cached } = await open();
    await cached();
    const [exported, recording] = [evaluator(), previewedPhysics(editor, 0)];
    editor.view.setState({ selectedNode: exported.rig.vrm?.springs[0].joints[0].node });
    makeSpringy.run(editor);
    await editor.settle();
    await cached();
    expect(await readRecording(recording, exported, 200)).toHaveLength(0);
  });

  it('can be switched off without touching the project', async () => {
    const { editor, evaluator, shown, cached } = await open();
    await cached();
    const project = editor.project();
    previewPhysics.run(editor);
    expect(shown(3)).toEqual(snapshotAt(evaluator(), 3).pose.values);
    expect(editor.physics.getState().exactSeconds).toBeNull();
    expect(editor.project()).toBe(project);
  });

  it('says when the worker dies, plays on without it, and can start another', async () => {
    const { editor, worker, evaluator, shown, cached } = await open();
    await cached();
    const before = shown(3);
    worker.report({ kind: 'failed', cause: '' });
    expect(editor.said()).toEqual([expect.stringContaining('Hair and cloth physics stopped')]);
    expect(shown()).toEqual(snapshotAt(evaluator(), 3).pose.values);
    editor.notices.getState().notices[0].offer?.run();
    await cached();
    expect(shown()).toEqual(before);
    expect(editor.said()).toEqual([]);
  });

  it('makes the picked bone springy, in one undo step', async () => {
    const { editor, evaluator } = await open();
    const { rig } = evaluator();
    editor.view.setState({ selectedNode: rig.vrm?.springs[0].joints[0].node });
    expect(makeSpringy.whyDisabled?.(editor)).not.toBeNull();
    editor.view.setState({ selectedNode: rig.roles.leftLowerArm });
    makeSpringy.run(editor);
    expect(editor.project().characters[0].springs).toMatchObject([{ bone: 'leftLowerArm' }]);
    expect(editor.physics.getState().previews[0]?.inventory.bones.nodes).toContain(
      rig.roles.leftHand,
    );
    editor.document.getState().undo();
    expect(editor.project().characters[0].springs).toEqual([]);
  });
});
