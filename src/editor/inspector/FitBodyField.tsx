import type { ReactNode } from 'react';
import { text } from '../../base/text';
import type { Strip } from '../../project/schema';
import { SwitchField } from '../fields/SwitchField';
import { t } from '../locale/language';
import type { Fit } from '../state/content';
import { useContent } from '../state/editor';
import { useCharacterIndex } from '../state/selection';
import { useStripSetting } from './strip-settings';

/** The switch for `fitBody`. It stays usable where it has no effect, for another character's sake. */
export function FitBodyField({ strips }: { strips: readonly Strip[] }): ReactNode {
  const setting = useStripSetting(strips);
  const character = useCharacterIndex();
  const fits = useContent(({ cast }) => cast[character]?.fits);
  const reasons = new Set(strips.map(({ id }) => whyNeverFitted(fits?.get(id))));
  return (
    <SwitchField
      {...setting('fitBody', text`Fit to body`)}
      hint={t`Adapts a motion that was made for another body: hands meet as they did there, and nothing sinks into the body or the floor.`}
      note={reasons.size === 1 && [...reasons][0]}
    />
  );
}

function whyNeverFitted(fit: Fit | undefined): string | undefined {
  if (!fit || !('report' in fit) || fit.report.isForAnotherBody) return undefined;
  return fit.report.route === 'face'
    ? t`No effect: the clip moves only the face.`
    : t`No effect: the clip was made for this skeleton.`;
}
