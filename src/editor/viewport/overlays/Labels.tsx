import { Html } from '@react-three/drei';
import { type JSX, type ReactNode, useEffect, useRef, useState } from 'react';
import { Box3, type Group, Vector3 } from 'three';
import { characterName } from '../../../project/edits/cast';
import { worldPosition } from '../../../rig/world';
import { focusOf } from '../../../stage/follow';
import { namesOfBone } from '../../locale/bone-names';
import { useLanguage } from '../../locale/language';
import { useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import styles from './Labels.module.css';
import { clearOf, type LabelBox } from './stack-labels';

const box = new Box3();
const point = new Vector3();

/** Where the characters' names are, in the order in which a frame places them. */
const names = new Map<HTMLElement, LabelBox>();

/** The name above a character. */
export function CharacterLabel({ character, instance, isSelected }: CharacterProps): ReactNode {
  const place = (out: Vector3): Vector3 =>
    instance.object.worldToLocal(focusOf(instance, out)).setY(instance.measure(box).max.y);
  const className = isSelected ? styles.selectedCharacter : styles.character;
  return <Label text={characterName(character)} {...{ className, place }} isStacked />;
}

/** The name beside the selected bone. */
export function BoneLabel({ instance }: CharacterProps): ReactNode {
  const node = useView((view) => view.selectedNode);
  useLanguage();
  if (node === null || !instance.rig.nodes[node]) return null;
  const place = (out: Vector3): Vector3 => worldPosition(instance.world, node, out);
  const text = namesOfBone(instance.rig, node).at(-1);
  return <Label className={styles.bone} {...{ text, place }} />;
}

interface LabelProps {
  text?: string;
  className: string;
  place(out: Vector3): void;
  /** Whether it moves up, clear of the other such labels. */
  isStacked?: boolean;
}

/** An element of the page, so it has the page's fonts and is never part of the canvas's picture. */
function Label({ text, className, place, isStacked }: LabelProps): JSX.Element {
  const anchor = useRef<Group>(null);
  const [span, setSpan] = useState<HTMLElement | null>(null);
  useEffect(() => () => void (span && names.delete(span)), [span]);
  useStep('overlay', ({ camera, size }) => {
    if (!anchor.current) return;
    place(anchor.current.position);
    if (!span || !isStacked) return;
    camera.updateMatrixWorld();
    const { x, y } = anchor.current.getWorldPosition(point).project(camera);
    const own = { x: (x * size.width) / 2, y: (y * size.height) / 2, width: span.offsetWidth };
    names.set(span, own);
    const earlier = [...names.values()].slice(0, [...names.keys()].indexOf(span));
    const lifted = clearOf(earlier, own);
    names.set(span, lifted);
    span.style.transform = `translateY(${own.y - lifted.y}px)`;
  });
  return (
    <group ref={anchor}>
      <Html wrapperClass={styles.anchor} zIndexRange={[0, 0]}>
        <span ref={setSpan} className={className} data-label>
          {text}
        </span>
      </Html>
    </group>
  );
}
