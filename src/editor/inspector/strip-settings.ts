import { type Text, text } from '../../base/text';
import { type StripSettings, updateStrips } from '../../project/edits/strips';
import type { TimeEdit } from '../../project/edits/trim';
import type { Strip } from '../../project/schema';
import { type EditHandlers, type Setting, useEdit } from '../fields/use-edit';
import { say, t } from '../locale/language';
import { useEditor } from '../state/editor';
import { retimed } from '../state/edits/retime';

/** Its value is undefined where the strips differ. */
export interface SharedSetting<T> extends Omit<Setting<T>, 'value'> {
  value: T | undefined;
  placeholder: string;
}

type BindSetting = <K extends keyof StripSettings>(
  key: K,
  label: Text,
) => SharedSetting<NonNullable<Strip[K]>>;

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

/** Gives the handlers of a field that changes the timing of `strips`, and of what is linked to them. */
export function useRetiming(
  strips: readonly Strip[],
): (label: Text, change: TimeEdit) => Required<EditHandlers<number>> {
  const editor = useEditor();
  const edit = useEdit();
  const ids = strips.map(({ id }) => id);
  return (label, change) => edit(label, (_, value: number) => retimed(editor, ids, change, value));
}

export const setLoop: TimeEdit = (project, id, loop) => updateStrips(project, [id], { loop });
