import type { ReactNode } from 'react';
import { type Text, text } from '../../base/text';
import { updateStrips } from '../../project/edits/strips';
import type { Strip } from '../../project/schema';
import { trimOf } from '../../project/spans';
import { clipOfStrip, defaultIn, type FileSummary, findClip } from '../../runtime/summary';
import { FieldGroup } from '../fields/FieldGroup';
import { SelectField } from '../fields/SelectField';
import { useEdit } from '../fields/use-edit';
import { t } from '../locale/language';
import type { FileSummaries } from '../state/clips';
import type { CastMember } from '../state/content';
import { useContent, useDocument, useFileLabel } from '../state/editor';
import { useCharacter, useCharacterIndex } from '../state/selection';
import { stripStatus } from '../state/strip-status';
import { Problems } from '../ui/Problems';
import { shared } from './strip-settings';

/** Which clip the strips play, and how well it fits the character. */
export function StripClip({ strips }: { strips: readonly Strip[] }): ReactNode {
  const { model } = useCharacter();
  const edit = useEdit();
  const fileLabel = useFileLabel();
  const characterIndex = useCharacterIndex();
  const listed = useDocument(({ project }) => project.files);
  const files = useContent((content) => content.files);
  const fits = useContent((content) => content.cast[characterIndex]?.fits);
  const ids = strips.map(({ id }) => id);
  const path = shared(strips, (strip) => strip.file ?? model);
  const file: FileSummary | undefined = path === undefined ? undefined : files[path];
  const choices = Object.values(files).filter(
    (f) => f.clips.length > 0 && (Object.hasOwn(listed, f.path) || f === file),
  );

  const { onCommit: play } = edit(text`Change clip`, (project, [to, name]: [string, string?]) => {
    const clip = findClip(files[to], name);
    return updateStrips(project, ids, (strip) => {
      // A linked strip keeps its trim, to stay on the same part of the song.
      const end = clip ? clip.startSeconds + clip.durationSeconds : 0;
      const { in: from, out } = trimOf(strip);
      const keepsTrim = strip.link !== undefined && (from ?? 0) < end;
      const whole = { in: clip && defaultIn(clip), out: undefined };
      const isSame = to === (strip.file ?? model) && clip === clipOfStrip(files, model, strip);
      const contacts = isSame ? strip.contacts : undefined;
      if (isSame && strip.warp) return {};
      // A warp pins frames of the old clip.
      const trim = { ...(keepsTrim ? { in: from, out } : whole), warp: undefined };
      return { file: to, pose: undefined, clip: clip?.name, contacts, ...trim };
    });
  });
  return (
    <FieldGroup
      title={
        strips.length > 1 ? t`${strips.length} strips` : 'event' in strips[0] ? t`Cue` : t`Strip`
      }
      aside={strips.length === 1 && routeOf(strips[0], fits)}
    >
      <SelectField
        label={t`File`}
        value={path}
        placeholder={path === undefined ? t`Mixed` : fileLabel(path)}
        options={choices.map((choice) => ({ value: choice.path, label: fileLabel(choice.path) }))}
        onCommit={(to) => play([to])}
      />
      <SelectField
        label={t`Clip`}
        value={shared(strips, (strip) => clipOfStrip(files, model, strip)?.name)}
        placeholder={strips.length === 1 ? strips[0].clip : t`Mixed`}
        options={(file?.clips ?? []).map(({ name }) => ({ value: name, label: name }))}
        disabled={!file}
        onCommit={(name) => file && play([file.path, name])}
      />
      {strips.length === 1 && <Problems sentences={problemsOf(strips[0], model, files, fits)} />}
    </FieldGroup>
  );
}

type Fits = CastMember['fits'] | undefined;

function routeOf({ id }: Strip, fits: Fits): string | undefined {
  const fit = fits?.get(id);
  if (!fit || !('report' in fit)) return undefined;
  return { bones: t`Same skeleton`, roles: t`Retargeted`, face: t`Face only` }[fit.report.route];
}

function problemsOf(strip: Strip, model: string, files: FileSummaries, fits: Fits): Text[] {
  const { problem } = stripStatus(strip, model, files, fits);
  if (problem) return [problem];
  const fit = fits?.get(strip.id);
  return fit && 'report' in fit ? fit.report.warnings.map((warning) => warning.text) : [];
}
