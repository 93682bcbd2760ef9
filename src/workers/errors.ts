import { transferHandlers } from 'comlink';
import { InputError, type Warning } from '../base/problem';

type Thrown = { problem: Warning } | { other: unknown };

/** Lets an `InputError` keep its type when it crosses threads. Both ends must call this. */
export function carryInputErrors(): void {
  const standard = transferHandlers.get('throw');
  if (!standard) return;
  transferHandlers.set('throw', {
    canHandle: standard.canHandle,
    serialize(wrapped) {
      const { value } = wrapped as { value: unknown };
      return [value instanceof InputError ? { problem: value.problem } : { other: value }, []];
    },
    deserialize(sent) {
      const thrown = sent as Thrown;
      if ('other' in thrown) throw thrown.other;
      throw new InputError(thrown.problem.code, thrown.problem.text, thrown.problem.file);
    },
  });
}
