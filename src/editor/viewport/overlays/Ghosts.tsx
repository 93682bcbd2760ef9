import { type JSX, type ReactNode, useMemo } from 'react';
import { type Camera, Vector3 } from 'three';
import { EPSILON_SECONDS } from '../../../base/time';
import { createPose } from '../../../rig/pose';
import { worldPosition } from '../../../rig/world';
import type { GhostModel, GhostStyle } from '../../../stage/ghost';
import type { ModelInstance } from '../../../stage/instance';
import { PALETTE } from '../../../stage/palette';
import { type Alternative, sidesOf } from '../../state/blend-windows';
import { comparedWindow } from '../../state/compared';
import { useContent, useEditor, usePreferences, useView } from '../../state/editor';
import { memoizeLast } from '../../state/memoize';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { Owned } from '../canvas/Owned';
import { useSlices } from '../canvas/slices';

/** How far a ghost stands to the side, as a share of the character's size. */
const BESIDE = 0.55;

const ONION_SECONDS = 0.1;
const ONION_STEPS = [-2, 2, -1, 1];

/** The two sides of the selected blend window, or of the one nearest to the playhead. */
export function ComparedClips({ instance, evaluator }: CharacterProps): ReactNode {
  const editor = useEditor();
  const isBeside = usePreferences(({ compare }) => compare === 'beside');
  // Selecting another window needs a draw.
  useView((view) => view.selection);
  const sides = useMemo(() => memoizeLast(sidesOf), []);
  return [PALETTE.before, PALETTE.after].map((color, side) => (
    <Ghost
      key={color}
      {...{ instance, color }}
      // Over the result it is fainter, so as not to hide it.
      opacity={isBeside ? 0.55 : 0.28}
      order={ONION_STEPS.length + side}
      source={() => {
        const window = comparedWindow(editor);
        return window && sides(evaluator.compiled, window)[side];
      }}
      place={isBeside ? placeBeside(instance, 2 * side - 1) : undefined}
    />
  ));
}

/** Keeps a ghost level with the character on screen, however far its own clip would take it. */
function placeBeside(instance: ModelInstance, rightward: number): GhostProps['place'] {
  const { rig, object, sizeMetres } = instance;
  const root = rig.roles.hips ?? rig.bones.at(0) ?? 0;
  return (ghost, camera) => {
    const right = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion).setY(0);
    right.applyQuaternion(object.quaternion.clone().invert()).setLength(BESIDE * sizeMetres);
    const gap = worldPosition(instance.world, root).sub(worldPosition(ghost.world, root));
    ghost.object.position.copy(gap.setY(0)).addScaledVector(right, rightward);
  };
}

/** The result a moment before and after the playhead. */
export function OnionSkins({ instance, evaluator }: CharacterProps): ReactNode {
  const end = useContent((content) => content.durationSeconds);
  return ONION_STEPS.map((step, order) => (
    <Ghost
      key={step}
      {...{ instance, order }}
      color={step < 0 ? PALETTE.before : PALETTE.after}
      opacity={0.34 / Math.abs(step)}
      source={() => ({ evaluator, start: 0, end })}
      offsetSeconds={step * ONION_SECONDS}
    />
  ));
}

interface GhostProps extends GhostStyle {
  instance: ModelInstance;
  /** What poses it, and between which times it is shown. */
  source(): Alternative | undefined;
  /** From the playhead. */
  offsetSeconds?: number;
  place?(ghost: GhostModel, camera: Camera): void;
}

function Ghost(props: GhostProps): JSX.Element {
  const { instance, color, opacity, order, offsetSeconds = 0 } = props;
  const { transport } = useEditor();
  const pose = useMemo(() => createPose(instance.rig), [instance]);
  const ghost = useMemo(
    () => instance.createGhost({ color, opacity, order }),
    [instance, color, opacity, order],
  );
  const inSlices = useSlices();
  useStep('overlay', ({ camera }) => {
    const time = transport.getState().time + offsetSeconds;
    const source = props.source();
    const isShown =
      !!source && time >= source.start - EPSILON_SECONDS && time <= source.end + EPSILON_SECONDS;
    ghost.object.visible = isShown;
    if (!isShown) return;
    inSlices(() => {
      source.evaluator.poseAt(pose, Math.max(0, time));
      ghost.setPose(pose);
    });
    props.place?.(ghost, camera);
  });
  return <Owned value={ghost} />;
}
