import type { ReactNode } from 'react';
import { t } from '../locale/language';
import { SelectField } from './SelectField';

export type FrameSize = [width: number, height: number];

const SIZES: FrameSize[] = [
  [1280, 720],
  [1920, 1080],
  [3840, 2160],
  [720, 1280],
  [1080, 1920],
  [1080, 1080],
];

interface Props {
  label: string;
  value: FrameSize | undefined;
  onCommit(size: FrameSize): void;
  /** With it, the list offers no size too. */
  onClear?(): void;
}

/** The usual sizes of a video, in pixels. */
export function FrameSizeField({ label, value, onCommit, onClear }: Props): ReactNode {
  const keyOf = (size: FrameSize | undefined): string => size?.join(' × ') ?? 'none';
  const sizes = SIZES.map((size) => {
    const [width, height] = size;
    const key = keyOf(size);
    const shape =
      width > height
        ? t`Landscape, ${key}`
        : width < height
          ? t`Portrait, ${key}`
          : t`Square, ${key}`;
    return { value: key, label: shape };
  });
  return (
    <SelectField
      label={label}
      value={keyOf(value)}
      placeholder={t`Custom, ${keyOf(value)}`}
      options={[...(onClear ? [{ value: 'none', label: t`None` }] : []), ...sizes]}
      onCommit={(key) => {
        const size = SIZES.find((each) => keyOf(each) === key);
        if (size) onCommit(size);
        else onClear?.();
      }}
    />
  );
}
