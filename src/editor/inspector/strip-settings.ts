import { type Text, text } from '../../core/text';
import { type StripSettings, updateStrips } from '../../project/edits/strips';
import type { Strip } from '../../project/schema';
import { type EditHandlers, useEdit } from '../fields/use-edit';
import { say, t } from '../language';

export interface Setting<T> extends Required<EditHandlers<T>> {
  label: string;
  /** Undefined where the strips differ. */
  value: T | undefined;
  placeholder: string;
}

export type BindSetting = <K extends keyof StripSettings>(
  key: K,
  label: Text,
) => Setting<NonNullable<Strip[K]>>;

/** The value that all of `strips` share, if they do. */
export function shared<T>(strips: readonly Strip[], read: (strip: Strip) => T): T | undefined {
  const first = read(strips[0]);
  return strips.every((strip) => read(strip) === first) ? first : undefined;
}

/** Gives the props of a field that sets one key on all of `strips`. */
export function useStripSetting(strips: readonly Strip[]): BindSetting {
  const edit = useEdit();
  const ids = strips.map(({ id }) => id);
  return (key, label) => ({
    label: say(label),
    value: shared(strips, (strip) => strip[key]) ?? undefined,
    placeholder: t`Mixed`,
    ...edit(text`Change ${label}`, (project, value) =>
      updateStrips(project, ids, { [key]: value }),
    ),
  });
}

/** Shows a share from 0 to 1 as a percentage. */
export function asPercent(setting: Setting<number>): Setting<number> {
  return {
    ...setting,
    value: setting.value === undefined ? undefined : setting.value * 100,
    onCommit: (percent) => setting.onCommit(percent / 100),
    onPreview: (percent) => setting.onPreview(percent / 100),
  };
}
