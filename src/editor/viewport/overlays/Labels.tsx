import { Html } from '@react-three/drei';
import { type JSX, type ReactNode, useRef } from 'react';
import { Box3, type Group, type Vector3 } from 'three';
import { characterName } from '../../../project/edits/cast';
import { worldPosition } from '../../../rig/world';
import { focusOf } from '../../../stage/follow';
import { namesOfBone } from '../../locale/bone-names';
import { useLanguage } from '../../locale/language';
import { useView } from '../../state/editor';
import type { CharacterProps } from '../canvas/context';
import { useStep } from '../canvas/frame';
import styles from './Labels.module.css';

const box = new Box3();

/** The name above a character. */
export function CharacterLabel({ character, instance, isSelected }: CharacterProps): ReactNode {
  const place = (out: Vector3): Vector3 =>
    instance.object.worldToLocal(focusOf(instance, out)).setY(instance.measure(box).max.y);
  const className = isSelected ? styles.selectedCharacter : styles.character;
  return <Label text={characterName(character)} {...{ className, place }} />;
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
}

/** An element of the page, so it has the page's fonts and is never part of the canvas's picture. */
function Label({ text, className, place }: LabelProps): JSX.Element {
  const anchor = useRef<Group>(null);
  useStep('overlay', () => anchor.current && place(anchor.current.position));
  return (
    <group ref={anchor}>
      <Html wrapperClass={styles.anchor} zIndexRange={[0, 0]}>
        <span className={className} data-label>
          {text}
        </span>
      </Html>
    </group>
  );
}
