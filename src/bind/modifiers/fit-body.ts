import { z } from 'zod';
import { fitToBody } from '../body/fit-to-body';
import type { ClipModifier } from './modifier';

/** Adapts a motion that was made for another body. */
export const fitBody = {
  stage: 'fitted',
  schema: z.boolean().default(true),
  apply: (clip, _, { rig, origin, isSpaced }) =>
    origin ? fitToBody(clip, rig, origin(), isSpaced) : clip,
} satisfies ClipModifier<'fitted', boolean>;
