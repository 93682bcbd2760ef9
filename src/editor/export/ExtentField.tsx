import type { JSX } from 'react';
import { type Option, SelectField } from '../fields/SelectField';
import { t } from '../locale/language';
import { useDocument, useTransport, useView } from '../state/editor';
import { selectedClips } from '../state/library-selection';
import type { ExportSettings } from './settings';
import type { ExportFieldsProps } from './target';

/** Chooses the part of the timeline to export. */
export function ExtentField({
  settings,
  onChange,
  note,
  isSingle = false,
}: ExportFieldsProps & { note?: string; isSingle?: boolean }): JSX.Element {
  const ranges = useDocument(({ committed }) => committed.ranges);
  const played = useTransport(({ range }) => range);
  const clipCount = useView(({ selection }) => selectedClips(selection).length);
  const options: Option<ExportSettings['extent']>[] = [
    { value: 'timeline', label: t`Whole timeline` },
  ];
  if (played) options.push({ value: 'played', label: t`Play range` });
  if (ranges.length > 1 && !isSingle) options.push({ value: 'ranges', label: t`All named ranges` });
  options.push(...ranges.map(({ name }, index) => ({ value: `${index}` as const, label: name })));
  if (clipCount > 0 && !isSingle) options.push({ value: 'clips', label: t`Selected clips` });
  const isSeveral = settings.extent === 'ranges' || settings.extent === 'clips';
  return (
    <SelectField
      label={t`Range`}
      value={isSingle && isSeveral ? 'timeline' : settings.extent}
      options={options}
      note={note}
      onCommit={(extent) => onChange({ extent })}
    />
  );
}
