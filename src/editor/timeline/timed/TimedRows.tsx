import type { ReactNode } from 'react';
import { LIMB_ENDS } from '../../../rig/limbs';
import { pinProblem } from '../../../runtime/pins';
import { boneName } from '../../locale/bone-names';
import { t } from '../../locale/language';
import { targetName } from '../../locale/target-names';
import { useContent, useDocument } from '../../state/editor';
import { useCharacterIndex } from '../../state/selection';
import { type TimedEntry, TimedRow } from './TimedRow';

/** The selected character's timed items: a row for each limb that has pins. */
export default function TimedRows(): ReactNode {
  const character = useCharacterIndex();
  const project = useDocument((document) => document.project);
  const evaluator = useContent(({ cast }) => cast[character]?.evaluator);
  const { pins } = project.characters[character];
  return LIMB_ENDS.map((bone) => {
    const entries = pins.flatMap((pin, index): TimedEntry[] => {
      if (pin.bone !== bone) return [];
      const name = targetName(project, character, pin.to);
      const problem = evaluator && pinProblem(pin, evaluator);
      return [{ at: { character, lane: 'pins', index }, item: pin, name, problem }];
    });
    return <TimedRow key={bone} title={t`Pin: ${boneName(bone)}`} entries={entries} />;
  });
}
