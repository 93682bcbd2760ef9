import type { Character, Id, Layer, Project, Strip } from '../schema';
import { type ClipTiming, layOut, type Span } from '../spans';

/** The timing of the clip that a strip plays. */
export type ClipSeconds = (strip: Strip) => ClipTiming;

/** Adapts `clipSeconds` to a character, so that a strip with no file uses its model's clip. */
export function clipSecondsOn({ model }: Character, clipSeconds: ClipSeconds): ClipSeconds {
  return (strip) => clipSeconds(strip.file === undefined ? { ...strip, file: model } : strip);
}

export interface LayerPlace {
  character: Character;
  layer: Layer;
}

export interface StripPlace extends LayerPlace {
  strip: Strip;
}

export function findLayer(project: Project, id: Id): LayerPlace | undefined {
  for (const character of project.characters) {
    const layer = character.layers.find((candidate) => candidate.id === id);
    if (layer) return { character, layer };
  }
  return undefined;
}

/** The strips with these ids that exist, in the project's order. */
export function findStrips(project: Project, ids: readonly Id[]): StripPlace[] {
  const wanted = new Set(ids);
  return project.characters.flatMap((character) =>
    character.layers.flatMap((layer) =>
      layer.strips.filter(({ id }) => wanted.has(id)).map((strip) => ({ character, layer, strip })),
    ),
  );
}

export function findStrip(project: Project, id: Id): StripPlace | undefined {
  return findStrips(project, [id]).at(0);
}

/** A strip as it is laid out, with the other spans of its layer. */
export function findSpan(
  project: Project,
  id: Id,
  clipSeconds: ClipSeconds,
): { span: Span; spans: Span[]; layer: Layer } | undefined {
  const layer = findStrip(project, id)?.layer;
  if (!layer) return undefined;
  const spans = layOut(layer.strips, clipSeconds);
  const span = spans.find(({ strip }) => strip.id === id);
  return span && { span, spans, layer };
}
