import { type JSX, useId } from 'react';
import { gatherCredits, hasCredits } from '../../bake/credits';
import { text } from '../../base/text';
import type { Credits } from '../../formats/asset';
import { setCredits } from '../../project/edits/ranges';
import { playedFiles } from '../../project/played-files';
import { isComposing } from '../actions/keys';
import { Field } from '../fields/Field';
import { FieldGroup } from '../fields/FieldGroup';
import { TextField } from '../fields/TextField';
import { leaveField, useDraft } from '../fields/use-draft';
import { t } from '../locale/language';
import { useContent, useDocument, useEditor } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { Button } from '../ui/Button';
import styles from './ExportDialog.module.css';

interface Props {
  /** Whether the format has a place for credits. */
  carried: boolean;
  /** The sources. By default, the selected character's model and motions. */
  paths?: string[];
}

/** The authors and terms that the sources state. Changes to them are saved with the project. */
export function CreditFields({ carried, paths: sources }: Props): JSX.Element {
  const { document } = useEditor();
  const project = useDocument(({ committed }) => committed);
  const summaries = useContent(({ files }) => files);
  const character = useCharacterIndex();
  const paths = sources ?? playedFiles(project, character);
  const credits = project.credits ?? gatherCredits(paths.flatMap((path) => summaries[path] ?? []));
  const id = useId();
  const save = (next: Credits | undefined): boolean =>
    document.getState().commit(text`Change credits`, setCredits(project, next));
  const terms = useDraft(credits.terms ?? '', (typed) =>
    save({ ...credits, terms: typed || undefined }),
  );
  const reset = project.credits && (
    <Button variant="ghost" onClick={() => save(undefined)}>{t`Reset to the sources`}</Button>
  );
  const isLost = !carried && hasCredits(credits);
  return (
    <FieldGroup title={t`Credits`} aside={reset}>
      <TextField
        label={t`Title`}
        value={credits.title ?? ''}
        onCommit={(title) => save({ ...credits, title: title.trim() || undefined })}
      />
      <TextField
        label={t`Authors`}
        value={credits.authors.join(', ')}
        onCommit={(list) => save({ ...credits, authors: splitNames(list) })}
      />
      <Field
        id={id}
        label={t`Terms`}
        note={isLost && t`This format has no place for credits. Pass them on with the file.`}
      >
        <textarea
          {...terms}
          id={id}
          className={styles.terms}
          rows={2}
          spellCheck={false}
          // Enter starts a line. Escape keeps the text, which may be long and is one undo step.
          onKeyDown={({ key, nativeEvent, currentTarget }) => {
            if (key === 'Escape' && !isComposing(nativeEvent)) leaveField(currentTarget);
          }}
        />
      </Field>
    </FieldGroup>
  );
}

function splitNames(list: string): string[] {
  return list
    .split(/[,、]/)
    .map((name) => name.trim())
    .filter(Boolean);
}
