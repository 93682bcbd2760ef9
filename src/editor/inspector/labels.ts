import type { Strip } from '../../project/schema';
import type { Option } from '../fields/SelectField';
import { t } from '../locale/language';
import { formatNumber } from '../locale/numbers';
import type { TimeUnit } from '../state/time-unit';

export function blendOptions(): Option<Strip['blend']>[] {
  return [
    { value: 'linear', label: t`Linear` },
    { value: 'ease', label: t`Ease` },
    { value: 'inertial', label: t`Inertial` },
    { value: 'step', label: t`Step` },
  ];
}

export function explainBlend(blend: Strip['blend']): string {
  return {
    linear: t`An even crossfade.`,
    ease: t`A crossfade that starts and ends gently.`,
    inertial: t`Switches at once, and lets the jump die away.`,
    step: t`Switches at the start of the window.`,
  }[blend];
}

export function rootOptions(): Option<Strip['root']>[] {
  return [
    { value: 'follow', label: t`Follow` },
    { value: 'offset', label: t`Offset` },
    { value: 'authored', label: t`As authored` },
    { value: 'inPlace', label: t`In place` },
  ];
}

export function explainRoot(root: Strip['root']): string {
  return {
    follow: t`Goes on from where the character stands.`,
    offset: t`Shifted to meet the strip before.`,
    authored: t`Exactly where the clip puts it.`,
    inPlace: t`Stays on the spot.`,
  }[root];
}

export function timelineUnit({ name, fps }: TimeUnit): string {
  return name === 'frames' ? t`Timeline frames, ${formatNumber(fps, 2)} fps` : t`Timeline seconds`;
}

export function sourceUnit({ name, fps }: TimeUnit): string {
  return name === 'frames' ? t`Source frames, ${formatNumber(fps, 2)} fps` : t`Source seconds`;
}
