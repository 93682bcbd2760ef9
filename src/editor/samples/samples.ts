import { type Text, text } from '../../core/text';
import type { Action } from '../actions/action';
import { enterLive } from '../live/mode';
import { openSample } from '../session/open';
import { reportFailure } from '../state/notices';

export interface Sample {
  /** The project's `name`, by which it is known once it is open. */
  name: string;
  label: Text;
  open: Action;
}

function sample(stem: string, name: string, label: Text, command: Text): Sample {
  const run: Action['run'] = (editor) => {
    openSample(editor, stem)
      .then(() => stem === 'live' && enterLive(editor))
      .catch((error) => reportFailure(editor, error));
  };
  return { name, label, open: { id: `help.sample.${stem}`, label: command, menu: 'help', run } };
}

/** The ready projects. The first is the one that a first visit opens. */
export const SAMPLES: readonly Sample[] = [
  sample('sample', 'Sample', text`Overview`, text`Open the sample`),
  sample('crossfade', 'Crossfade', text`Crossfade`, text`Open the crossfade sample`),
  sample('masked', 'Masked layer', text`Masked layer`, text`Open the masked layer sample`),
  sample('live', 'Live cues', text`Live cues`, text`Open the live cues sample`),
];

/** The first has an action of its own among the file actions. */
export const sampleActions: Action[] = SAMPLES.slice(1).map(({ open }) => open);
