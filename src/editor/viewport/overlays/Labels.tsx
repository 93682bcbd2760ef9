import { Html } from '@react-three/drei';
import { type JSX, type ReactNode, useRef } from 'react';
import { Box3, type Group, type Vector3 } from 'three';
import { worldPosition } from '../../../rig/world';
import { useLanguage } from '../../locale/language';
import { useDocument, useView } from '../../state/editor';
import { useScene } from '../context';
import { useStep } from '../frame';
import { namesOfBone } from '../Readout';
import styles from './Labels.module.css';
import type { OverlayProps } from './overlay';

const box = new Box3();

/** The name above each character, when there are several. */
export function CharacterLabel({ index, instance, isSelected }: OverlayProps): ReactNode {
  const name = useDocument(({ project: { characters } }) =>
    characters.length > 1 ? characters.at(index)?.name : undefined,
  );
  const place = (out: Vector3): Vector3 => instance.measure(box).getCenter(out).setY(box.max.y);
  const className = isSelected ? styles.selectedCharacter : styles.character;
  return name && <Label text={name} {...{ className, place }} />;
}

/** The name beside the selected bone. It also keeps the readout up to date. */
export function BoneLabel({ instance }: OverlayProps): ReactNode {
  const { showBone } = useScene();
  const node = useView((view) => view.selectedNode);
  useLanguage();
  if (node === null || !instance.rig.nodes[node]) return null;
  const place = (out: Vector3): void => {
    worldPosition(instance.world, node, out);
    showBone(instance, node);
  };
  return (
    <Label text={namesOfBone(instance.rig, node).at(-1)} className={styles.bone} place={place} />
  );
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
