import { type Text, text } from '../../base/text';
import { openSample } from '../session/open';
import { reportFailure } from '../state/notices';
import type { SessionState } from '../state/session';
import type { Action } from './action';
import { enterLive } from './live-mode';

export interface Sample {
  /** The stem of its project file's name. */
  stem: string;
  label: Text;
  open: Action;
}

function sample(stem: string, label: Text, command: Text): Sample {
  const run: Action['run'] = (editor) => {
    openSample(editor, stem)
      .then(() => stem === 'live' && enterLive(editor))
      .catch((error) => reportFailure(editor, error));
  };
  return { stem, label, open: { id: `help.sample.${stem}`, label: command, run } };
}

/** The sample projects. The first opens on a first visit. */
export const SAMPLES: readonly Sample[] = [
  sample('sample', text`Overview`, text`Open the sample`),
  sample('crossfade', text`Crossfade`, text`Open the crossfade sample`),
  sample('masked', text`Masked layer`, text`Open the masked layer sample`),
  sample('live', text`Live cues`, text`Open the live cues sample`),
];

/** The open sample, if it has not been edited. */
export function untouchedSample({ save, sampleStem }: SessionState): Sample | undefined {
  return save === 'untouched' ? SAMPLES.find(({ stem }) => stem === sampleStem) : undefined;
}
