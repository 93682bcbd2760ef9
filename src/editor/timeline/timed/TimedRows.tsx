import type { ReactNode } from 'react';
import { targetOfLook } from '../../../project/targets';
import { LIMB_ENDS } from '../../../rig/limbs';
import { lookProblem } from '../../../runtime/looks';
import { pinProblem } from '../../../runtime/pins';
import { boneName } from '../../locale/bone-names';
import { t } from '../../locale/language';
import { targetName } from '../../locale/target-names';
import { useContent, useDocument } from '../../state/editor';
import { useCharacterIndex } from '../../state/selection';
import { type TimedEntry, TimedRow } from './TimedRow';

/** The selected character's timed items: a row for each limb that has pins, and one for looks. */
export default function TimedRows(): ReactNode {
  const character = useCharacterIndex();
  const project = useDocument((document) => document.project);
  const evaluator = useContent(({ cast }) => cast[character]?.evaluator);
  const { pins, looks } = project.characters[character];
  const limbs = LIMB_ENDS.map((bone) => {
    const entries = pins.flatMap((pin, index): TimedEntry[] => {
      if (pin.bone !== bone) return [];
      const name = targetName(project, character, pin.to);
      const problem = evaluator && pinProblem(pin, evaluator);
      return [{ at: { character, lane: 'pins', index }, item: pin, name, problem }];
    });
    return <TimedRow key={bone} title={t`Pin: ${boneName(bone)}`} entries={entries} />;
  });
  const sights = looks.map((look, index): TimedEntry => {
    const target = targetOfLook(look);
    const onStage = look.at === 'camera' ? t`Camera` : t`A point`;
    const name = target ? targetName(project, character, target) : onStage;
    const problem = evaluator && lookProblem(look, evaluator);
    return { at: { character, lane: 'looks', index }, item: look, name, problem };
  });
  return (
    <>
      {limbs}
      <TimedRow title={t`Look`} entries={sights} />
    </>
  );
}
