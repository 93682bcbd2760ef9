import { Smile } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useState } from 'react';
import { editMorph as editMorphOf, keyTimeAt } from '../../../project/edits/morphs';
import type { Strip } from '../../../project/schema';
import { showFace } from '../../actions/face';
import { FieldGroup } from '../../fields/FieldGroup';
import { t } from '../../locale/language';
import { matcher } from '../../locale/search';
import { useContent, useEditor } from '../../state/editor';
import { editOpenFace, useOpenFaceSpan } from '../../state/edits/face';
import { useFileSettings } from '../../state/edits/file-settings';
import { playheadFrame } from '../../state/playhead';
import { useCharacter, useCharacterIndex } from '../../state/selection';
import { ActionTextButton } from '../../ui/ActionTextButton';
import { EmptyState } from '../../ui/EmptyState';
import { Problems } from '../../ui/Problems';
import { SearchField } from '../../ui/SearchField';
import styles from './Face.module.css';
import { type EditMorph, MorphSlider } from './MorphSlider';
import { listMorphs, type MorphGroup, type MorphRow, withNamesOf } from './morph-rows';

/** A model can have hundreds of morphs, whose sliders would take too long to mount in one task. */
const SLIDERS_AT_ONCE = 16;

/** A count that rises to `total`, by a few in each task. */
function useRisingCount(total: number): number {
  const [count, setCount] = useState(SLIDERS_AT_ONCE);
  useEffect(() => {
    if (count >= total) return;
    const timer = setTimeout(() => setCount(count + SLIDERS_AT_ONCE));
    return () => clearTimeout(timer);
  }, [count, total]);
  return count;
}

/** Every morph of the selected character, in groups. Moving one edits the face at the playhead. */
export function AllMorphs(): ReactNode {
  const [query, setQuery] = useState('');
  const { rows, sliderOf, problems } = useSliders();
  const count = useRisingCount(rows.length);
  if (rows.length === 0)
    return <EmptyState icon={Smile}>{t`This file has no morphs or expressions.`}</EmptyState>;
  const titles: [MorphGroup, string][] = [
    ['expressions', t`Expressions`],
    ['eyes', t`Eyes`],
    ['brows', t`Brows`],
    ['mouth', t`Mouth`],
    ['other', t`Other morphs`],
    ['parts', t`Parts of expressions`],
  ];
  const matches = matcher(query);
  const groups = titles
    .map(([group, title]) => ({
      title,
      shown: rows.filter(
        (row) => row.group === group && matches(`${row.label} ${row.shape ?? ''} ${title}`),
      ),
    }))
    .filter(({ shown }) => shown.length > 0);
  const mounted = new Set(groups.flatMap(({ shown }) => shown).slice(0, count));
  return (
    <>
      <div className={styles.search}>
        <SearchField label={t`Search morphs`} value={query} onChange={setQuery} />
        {problems}
      </div>
      {groups.map(({ title, shown }) => (
        <FieldGroup key={title} title={title}>
          {shown.filter((row) => mounted.has(row)).map(sliderOf)}
        </FieldGroup>
      ))}
      {groups.length === 0 && <EmptyState icon={Smile}>{t`No morph has that name.`}</EmptyState>}
    </>
  );
}

/** The morphs that the selected strip or cue sets. */
export function StripMorphs({ strip }: { strip: Strip }): ReactNode {
  const { rows, sliderOf, problems } = useSliders(strip);
  return (
    <FieldGroup title={t`Face`}>
      {rows.filter(({ name }) => Object.hasOwn(strip.morphs ?? {}, name)).map(sliderOf)}
      {problems}
      {!('event' in strip) && <ActionTextButton action={showFace} />}
    </FieldGroup>
  );
}

function useSliders(selected?: Strip): {
  rows: MorphRow[];
  sliderOf(row: MorphRow): ReactNode;
  problems: ReactNode;
} {
  const editor = useEditor();
  const index = useCharacterIndex();
  const settings = useFileSettings(useCharacter().model);
  const rig = useContent(({ cast }) => cast[index]?.model.rig);
  const own = useMemo(() => (rig ? listMorphs({ rig, settings }) : []), [rig, settings]);
  const span = useOpenFaceSpan();
  const strip = selected ?? span?.strip;
  const fit = useContent(({ cast }) => strip && cast[index]?.fits.get(strip.id));
  const curves = new Map(Object.entries(strip?.morphs ?? {}));
  // A cue has no place on the timeline, so it is edited at its start.
  const cue = span ? undefined : selected?.id;
  const editMorph = useCallback<EditMorph>(
    (project, name, change) =>
      cue === undefined
        ? editOpenFace(editor, project, name, change)
        : editMorphOf(project, cue, name, (curve) => change(curve, 0)),
    [editor, cue],
  );
  const seconds = span ? keyTimeAt(span, playheadFrame(editor)) : 0;
  return {
    rows: withNamesOf(own, [...curves.keys()]),
    sliderOf({ label, name }) {
      const curve = curves.get(name);
      // Only a keyed morph changes with the playhead, so the others need not render.
      const at = cue !== undefined ? undefined : Array.isArray(curve) ? seconds : 0;
      return <MorphSlider key={label} seconds={at} {...{ label, name, curve, editMorph }} />;
    },
    problems: (
      <Problems sentences={fit && 'report' in fit ? fit.report.warnings.map((w) => w.text) : []} />
    ),
  };
}
