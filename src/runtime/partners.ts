import type { Character } from '../project/schema';
import { createEvaluator, type Evaluator, type LivePartners, type Partner } from './evaluator';
import { placementOf } from './targets';

/** Links a compiled character with the others that it has targets on. */

/** A character as another one's targets see it. */
export function asPartner(character: Character, { compiled }: Evaluator): Partner {
  const { staging: _, ...unstaged } = compiled;
  return { placement: placementOf(character), compiled: unstaged };
}

/** The same character, able to find its targets on `partners`. */
export function withPartners(
  evaluator: Evaluator,
  partners: readonly Partner[] = [],
  live?: LivePartners,
): Evaluator {
  const { compiled } = evaluator;
  if (!compiled.staging || partners.length === 0) return evaluator;
  return createEvaluator({ ...compiled, staging: { ...compiled.staging, partners } }, live);
}
