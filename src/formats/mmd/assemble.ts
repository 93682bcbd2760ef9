import type { Warning } from '../../base/problem';
import type { Asset, Credits, ReadContext } from '../asset';
import { buildMesh } from './geometry';
import { buildMaterials } from './materials';
import type { MmdModel } from './model';
import { buildMmdRig } from './skeleton';

/** Checks a parsed model, finds its textures and makes it an asset. Adds to `warnings`. */
export async function assembleModel(
  format: 'pmx' | 'pmd',
  model: MmdModel,
  context: ReadContext,
  warnings: Warning[],
): Promise<Asset> {
  const asset: Asset = {
    format,
    rig: buildMmdRig(model, warnings),
    clips: [],
    stated: { unit: true, up: true, roles: false },
    credits: readCredits(model),
    warnings,
  };
  if (model.indices.length > 0) {
    const meshes = [buildMesh(model, warnings)];
    asset.surface = { kind: 'mesh', meshes, ...(await buildMaterials(model, context, warnings)) };
  }
  return asset;
}

const AUTHOR_LINE =
  /^[^:：\n]{0,20}(?:モデリング|モデル[製制]作|[製制]?作者|author|model(?:l?ed|l?ing)? by)[^:：\n]{0,20}[:：](.+)$/gim;

/** The comment is free text, so it is kept whole as the terms, and authors are a best guess. */
function readCredits({ name, comment }: MmdModel): Credits {
  const terms = comment.replace(/\r\n?/g, '\n').trim();
  const authors = [...terms.matchAll(AUTHOR_LINE)].map(([, author]) => author.trim());
  return {
    title: name || undefined,
    authors: [...new Set(authors.filter(Boolean))],
    terms: terms || undefined,
  };
}
