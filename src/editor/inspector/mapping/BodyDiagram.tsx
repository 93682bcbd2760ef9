import { type JSX, type KeyboardEvent, useId } from 'react';
import type { Rig } from '../../../rig/rig';
import { parentRole, ROLES, type Role } from '../../../rig/roles';
import type { FileSettings } from '../../../rig/settings';
import { isEssential, roleName } from '../../locale/bone-names';
import { say, t } from '../../locale/language';
import styles from './BodyDiagram.module.css';
import {
  DIAGRAM,
  type DiagramPoint,
  FINGER_LINES,
  jointPosition,
  neighbour,
  PLACES,
} from './diagram';

export interface BodyDiagramProps {
  rig: Rig;
  corrections: FileSettings['bones'];
  role: Role;
  onSelect(role: Role): void;
  /** Enter or a double click on the selected joint. */
  onOpen(): void;
  /** Delete on the selected joint. */
  onClear(): void;
}

const ARROWS: Partial<Record<string, DiagramPoint>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const FINGER = /Thumb|Index|Middle|Ring|Little/;

/** A body and two hands, with a radio button on each joint that shows whether it has a bone. */
export function BodyDiagram(props: BodyDiagramProps): JSX.Element {
  const { rig, corrections, role, onSelect } = props;
  const group = useId();
  const { width, height } = DIAGRAM;

  function onKeyDown(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    if (direction) {
      const next = neighbour(role, direction) ?? role;
      document.getElementById(group + next)?.focus();
      onSelect(next);
    } else if (event.key === 'Enter') props.onOpen();
    else if (event.key === 'Delete' || event.key === 'Backspace') props.onClear();
    else return;
    event.preventDefault();
  }

  return (
    <div
      role="radiogroup"
      aria-label={t`Body parts`}
      className={styles.diagram}
      style={{ aspectRatio: `${width} / ${height}` }}
    >
      <svg viewBox={`${-width / 2} 0 ${width} ${height}`} aria-hidden="true">
        <g className={styles.body}>
          <HalfBody />
          <HalfBody transform="scale(-1 1)" />
        </g>
        <path className={styles.bones} d={boneLines(rig)} />
        <text x={-132} y={16}>{t`Right`}</text>
        <text x={132} y={16} textAnchor="end">{t`Left`}</text>
      </svg>
      {ROLES.map((each) => {
        const [x, y] = jointPosition(each);
        const node = rig.roles[each];
        const bone = node === undefined ? t`no bone` : nodeName(rig, node);
        const label = `${say(roleName(each))}: ${bone}`;
        return (
          <input
            key={each}
            id={group + each}
            type="radio"
            name={group}
            className={styles.joint}
            style={{ left: `${50 + (100 * x) / width}%`, top: `${(100 * y) / height}%` }}
            aria-label={label}
            title={label}
            data-state={stateOf(each, node, corrections)}
            data-small={FINGER.test(each) || /Eye|jaw/.test(each)}
            checked={each === role}
            readOnly
            onClick={() => onSelect(each)}
            onDoubleClick={props.onOpen}
            onKeyDown={onKeyDown}
          />
        );
      })}
    </div>
  );
}

/** What the marks on the diagram mean. */
export function DiagramLegend(): JSX.Element {
  const states = { matched: t`Matched`, set: t`Set by you`, needed: t`Needed`, empty: t`Optional` };
  return (
    <ul className={styles.legend}>
      {Object.entries(states).map(([state, label]) => (
        <li key={state}>
          <span className={styles.mark} data-state={state} />
          {label}
        </li>
      ))}
    </ul>
  );
}

export function nodeName(rig: Rig, node: number): string {
  return rig.nodes[node].name || t`Bone ${rig.bones.indexOf(node) + 1}`;
}

function stateOf(role: Role, node: number | undefined, set: FileSettings['bones']): string {
  if (node === undefined) return isEssential(role) ? 'needed' : 'empty';
  return set?.[role] === undefined ? 'matched' : 'set';
}

const through = (...points: readonly DiagramPoint[]): string => `M${points.join('L')}`;

/** A line from each matched joint to the nearest matched one above it. */
function boneLines({ roles }: Rig): string {
  const lines = ROLES.map((role) => {
    let above = parentRole(role);
    while (above && roles[above] === undefined) above = parentRole(above);
    if (!above || roles[role] === undefined || /Eye|jaw|head/.test(role)) return '';
    return FINGER.test(role) === FINGER.test(above)
      ? through(jointPosition(above), jointPosition(role))
      : '';
  });
  return lines.join('');
}

function HalfBody({ transform }: { transform?: string }): JSX.Element {
  const { UpperArm, LowerArm, Hand, UpperLeg, LowerLeg, Foot, Toes } = PLACES;
  return (
    <g transform={transform}>
      <path d="M0 3C11 3 17 11 17 22S9 45 0 45Z" strokeWidth={1} />
      <path d="M0 40H5L7 52 30 58 24 80Q16 100 19 111L24 130 0 138Z" strokeWidth={3} />
      <path d={through(UpperArm, LowerArm)} strokeWidth={17} />
      <path d={through(LowerArm, Hand)} strokeWidth={13} />
      <path d="M99 78L116 82" strokeWidth={12} />
      <path d="M102 76L109 70" strokeWidth={5} />
      <path d={through(UpperLeg, LowerLeg)} strokeWidth={22} />
      <path d={through(LowerLeg, Foot)} strokeWidth={16} />
      <path d={`${through(Foot, [17, 220], Toes)}h5`} strokeWidth={14} />
      <path d="M81 172L95 168 109 171 122 178 120 200 111 219H91L80 203Z" strokeWidth={12} />
      {FINGER_LINES.map((line) => (
        <path key={line.join()} d={through(...line)} strokeWidth={12} />
      ))}
    </g>
  );
}
