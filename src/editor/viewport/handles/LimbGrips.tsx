import { Html } from '@react-three/drei';
import { type JSX, type PointerEvent, type ReactNode, useRef } from 'react';
import type { Group } from 'three';
import { type LimbChain, limbsOf } from '../../../rig/limbs';
import { worldPosition } from '../../../rig/world';
import type { ModelInstance } from '../../../stage/instance';
import { pinAction } from '../../actions/pins';
import { boneName } from '../../locale/bone-names';
import { t, useLanguage } from '../../locale/language';
import { useEditor } from '../../state/editor';
import { pinAtPlayhead } from '../../state/edits/pins';
import { useScene } from '../canvas/context';
import { useStep } from '../canvas/frame';
import { dragInViewport } from './drag-edit';
import styles from './LimbGrips.module.css';
import { acrossView } from './limb-drag';
import { pinDrag } from './pin';
import { poseDrag } from './pose-fix';

interface Props {
  tool: 'pin' | 'pose';
  instance: ModelInstance;
}

/** A dot on each wrist and ankle, which drags it: into a pin, or into a pose fix. */
export function LimbGrips({ tool, instance }: Props): ReactNode {
  // A pose strip only turns bones, which would leave a loose foot behind.
  return limbsOf(instance.rig)
    .filter(({ isLoose }) => tool === 'pin' || !isLoose)
    .map((limb) => <LimbGrip key={limb.role} {...{ tool, instance, limb }} />);
}

function LimbGrip({ tool, instance, limb }: Props & { limb: LimbChain }): JSX.Element {
  const editor = useEditor();
  const { host } = useScene();
  const anchor = useRef<Group>(null);
  useLanguage();
  useStep('overlay', () => {
    const place = anchor.current?.position;
    if (place) instance.object.localToWorld(worldPosition(instance.world, limb.end, place));
  });

  function onPress(press: PointerEvent): void {
    const from = anchor.current?.position.clone();
    if (!from || press.button !== 0) return;
    // A pin would hide any pose fix beneath it, so a pinned limb drags its pin with either tool.
    const pins = tool === 'pin' || pinAtPlayhead(editor, limb.role) !== undefined;
    const drag = pins ? pinDrag(editor, limb.role, from) : poseDrag(editor, limb);
    if (!drag) return;
    const offsetAt = acrossView(editor, host, from, press);
    dragInViewport(editor, press, {
      ...drag,
      edit: (_, pointer) => drag.edit(offsetAt(pointer)),
      click: tool === 'pin' ? () => pinAction(limb.role).run(editor) : undefined,
    });
  }

  return (
    <group ref={anchor}>
      <Html center zIndexRange={[0, 0]}>
        <div
          className={styles.grip}
          title={t`Drag: ${boneName(limb.role)}`}
          data-grip={limb.role}
          onPointerDown={onPress}
        />
      </Html>
    </group>
  );
}
