import type { ReactNode } from 'react';
import type { Span } from '../../../project/spans';
import type { TimeScale } from '../../state/scale';
import styles from '../Strip.module.css';
import { placeMarks } from './place-marks';
import { useFootMarks } from './use-foot-marks';

/** The top of each foot's row and their height, in a strip of height 1. Left is above right. */
const ROWS = [0.74, 0.88];
const HEIGHT = 0.06;

interface Props {
  span: Span;
  scale: TimeScale;
  x(time: number): number;
}

/** A bar along the bottom of a strip for each step of its clip. */
export function ContactMarks({ span, scale, x }: Props): ReactNode {
  const feet = useFootMarks(span, scale);
  if (feet.length === 0) return null;
  const bars = feet.flatMap((foot, row) =>
    placeMarks(foot, scale).map(
      ({ start, end }) => `M${x(start)} ${ROWS[row]}H${x(end)}v${HEIGHT}H${x(start)}Z`,
    ),
  );
  const className = span.strip.plantFeet ? styles.planted : styles.contacts;
  return <path className={className} d={bars.join('')} data-contacts={bars.length} />;
}
