import { type ReactNode, type Ref, useImperativeHandle, useRef } from 'react';
import { degreesOf } from '../../rig/body-axes';
import { roleEntries } from '../../rig/roles';
import { reportedRotation, worldPosition } from '../../rig/world';
import type { ModelInstance } from '../../stage/instance';
import { boneName } from '../locale/bone-names';
import { t } from '../locale/language';
import { useContent, useView } from '../state/editor';
import styles from './Viewport.module.css';

/** Shows where a node of a posed figure is. It is called on every frame, and renders nothing. */
export type ShowBone = (figure: ModelInstance, node: number) => void;

const AXES = ['x', 'y', 'z'];

/** Names the selected bone, and gives its place on the stage as `kasane pose` would. */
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
        const figures = [
          ...metres.map((value) => fixed(value, 3)),
          ...degreesOf(turn.normalize()).map((value) => fixed(value, 1)),
        ];
        for (const [i, cell] of table.current?.querySelectorAll('td[data-axis]').entries() ?? [])
          cell.textContent = figures[i];
      },
    [],
  );

  const number = (rig?.bones.indexOf(selected) ?? -1) + 1;
  const name = rig?.nodes[selected]?.name;
  const role = rig && roleEntries(rig.roles).find(([, node]) => node === selected)?.[0];
  const rows = [
    [t`Position`, t`m`],
    [t`Rotation`, '°'],
  ];
  return (
    <table
      ref={table}
      className={styles.readout}
      aria-label={t`Selected bone`}
      hidden={number === 0}
    >
      <thead>
        <tr>
          <th colSpan={5}>
            {[...new Set([t`Bone ${number}`, name, role && boneName(role)])]
              .filter(Boolean)
              .join(' · ')}
          </th>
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
