import { type ReactNode, type Ref, useImperativeHandle, useRef } from 'react';
import { degreesOf } from '../../rig/body-axes';
import type { Rig } from '../../rig/rig';
import { roleEntries } from '../../rig/roles';
import { reportedRotation, worldPosition } from '../../rig/world';
import type { ModelInstance } from '../../stage/instance';
import { boneName } from '../locale/bone-names';
import { t } from '../locale/language';
import { useContent, useView } from '../state/editor';
import styles from './Viewport.module.css';

/** Writes where a node of a posed instance is into the readout, without a React render. */
export type ShowBone = (instance: ModelInstance, node: number) => void;

const AXES = ['x', 'y', 'z'];

/** Names the selected bone, and gives its world position and rotation as `kasane pose` would. */
export function Readout({ ref }: { ref: Ref<ShowBone> }): ReactNode {
  const character = useView((view) => view.character);
  const selected = useView((view) => view.selectedNode) ?? -1;
  const rig = useContent((content) => content.cast[character]?.model.rig);
  const table = useRef<HTMLTableElement>(null);
  useImperativeHandle(
    ref,
    () =>
      ({ world, object }, node) => {
        const metres = object.localToWorld(worldPosition(world, node)).toArray();
        const turn = reportedRotation(world, node).premultiply(object.quaternion);
        const values = [
          ...metres.map((value) => fixed(value, 3)),
          ...degreesOf(turn.normalize()).map((value) => fixed(value, 1)),
        ];
        for (const [i, cell] of table.current?.querySelectorAll('td[data-axis]').entries() ?? [])
          cell.textContent = values[i];
      },
    [],
  );

  const rows = [
    [t`Position`, t`m`],
    [t`Rotation`, '°'],
  ];
  return (
    <table
      ref={table}
      className={styles.readout}
      aria-label={t`Selected bone`}
      hidden={!rig?.bones.includes(selected)}
    >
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

/** A bone's number, its name in the file and its role, as far as it has them. */
export function namesOfBone(rig: Rig, node: number): string[] {
  const role = roleEntries(rig.roles).find(([, each]) => each === node)?.[0];
  const number = t`Bone ${rig.bones.indexOf(node) + 1}`;
  return [...new Set([number, rig.nodes[node]?.name, role ? boneName(role) : ''])].filter(Boolean);
}

/** Without the minus that a tiny negative would keep. */
function fixed(value: number, digits: number): string {
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}
