import { addAfterEffect } from '@react-three/fiber';
import { type ReactNode, useEffect, useRef } from 'react';
import { degreesOf } from '../../rig/body-axes';
import { reportedRotation, worldPosition } from '../../rig/world';
import { namesOfBone } from '../locale/bone-names';
import { t } from '../locale/language';
import { useContent, useView } from '../state/editor';
import { charactersIn, type SceneServices } from './canvas/context';
import styles from './Viewport.module.css';

const AXES = ['x', 'y', 'z'];

/** Names the selected bone, and gives its world position and rotation as `kasane pose` would. */
export function Readout({ shown }: Pick<SceneServices, 'shown'>): ReactNode {
  const character = useView((view) => view.character);
  const selected = useView((view) => view.selectedNode) ?? -1;
  const rig = useContent((content) => content.cast[character]?.model.rig);
  const table = useRef<HTMLTableElement>(null);
  const isHidden = !rig?.bones.includes(selected);

  // The numbers change on every frame, so they are written after each draw and not rendered.
  useEffect(() => {
    if (isHidden) return;
    return addAfterEffect(() => {
      const instance = charactersIn(shown).find((each) => each.character === character)?.instance;
      if (!instance?.rig.nodes[selected]) return;
      const { world, object } = instance;
      const metres = object.localToWorld(worldPosition(world, selected)).toArray();
      const turn = reportedRotation(world, selected).premultiply(object.quaternion);
      const values = [
        ...metres.map((value) => fixed(value, 3)),
        ...degreesOf(turn.normalize()).map((value) => fixed(value, 1)),
      ];
      for (const [i, cell] of table.current?.querySelectorAll('td[data-axis]').entries() ?? [])
        cell.textContent = values[i];
    });
  }, [shown, character, selected, isHidden]);

  const rows = [
    [t`Position`, t`m`],
    [t`Rotation`, '°'],
  ];
  return (
    <table ref={table} className={styles.readout} aria-label={t`Selected bone`} hidden={isHidden}>
      <thead>
        <tr>
          <th colSpan={5}>{rig && namesOfBone(rig, selected).join(' · ')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, unit]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {AXES.map((axis) => (
              <td key={axis} data-axis={axis} />
            ))}
            <td>{unit}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Without the minus that a tiny negative would keep. */
function fixed(value: number, digits: number): string {
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}
