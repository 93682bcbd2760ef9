import { type ReactNode, useState } from 'react';
import { listNames } from '../../base/text';
import type { Cue, Layer } from '../../project/schema';
import { cuesFiredWith, keyProblem, readKey } from '../actions/cue-key-names';
import { TextField } from '../fields/TextField';
import { say, t } from '../locale/language';
import { useContent, useDocument } from '../state/editor';
import { stripStatus } from '../state/strip-status';

interface Props {
  cue: Cue;
  layer: Layer;
  model: string;
  onCommit(key: string | undefined): void;
}

/** A cue's key. One that would not fire it is refused, with the reason. */
export function KeyField({ cue, layer, model, onCommit }: Props): ReactNode {
  const project = useDocument(({ committed }) => committed);
  const files = useContent((content) => content.files);
  const [refused, setRefused] = useState<{ cue: Cue; key: string }>();
  const key = refused?.cue === cue ? refused.key : cue.key;
  const problem = key === undefined ? null : keyProblem(layer, cue, key);
  const others = cuesFiredWith(project, layer, cue).map(
    (other) => stripStatus(other, model, files).name,
  );

  function accept(typed: string): void {
    const isRefused = typed !== '' && keyProblem(layer, cue, typed) !== null;
    setRefused(isRefused ? { cue, key: typed } : undefined);
    if (!isRefused) onCommit(readKey(typed) ?? undefined);
  }

  return (
    <TextField
      label={t`Key`}
      hint={t`A letter, a digit, or a name such as Shift+A. In live mode it comes before any shortcut.`}
      placeholder={t`None`}
      value={cue.key ?? ''}
      problem={problem ? say(problem) : undefined}
      note={others.length > 0 && t`This key also fires ${listNames(others, 3)}, on another layer.`}
      onCommit={(typed) => accept(typed.trim())}
    />
  );
}
