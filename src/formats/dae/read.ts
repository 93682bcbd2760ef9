import type { Warning } from '../../base/problem';
import type { Quat } from '../../rig/math';
import { createRig, type Space } from '../../rig/rig';
import type { Asset, Credits, ReadContext } from '../asset';
import { restInBindPose } from '../scene/bind-pose';
import { resampleClips } from '../scene/resample';
import { readAnimations } from './animations';
import { child, children, type Element, parseDocument } from './document';
import { findBones, readDaeHierarchy } from './hierarchy';
import { readInstances } from './instances';
import { restoreLostParents } from './lost-parents';
import { bindPoseOf } from './skin';
import { readDaeSurface } from './surface';

/** The rotation to Y-up for each `up_axis`. */
const UPRIGHT = new Map<string, Quat>([
  ['X_UP', [0, 0, Math.SQRT1_2, Math.SQRT1_2]],
  ['Y_UP', [0, 0, 0, 1]],
  ['Z_UP', [-Math.SQRT1_2, 0, 0, Math.SQRT1_2]],
]);

/** Reads COLLADA 1.4 and 1.5. Nodes stay in the file's space, and rest in the bind pose. */
export async function readDae(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const warnings: Warning[] = [];
  const document = parseDocument(bytes);
  const header = child(document.root, 'asset');
  const { space, stated } = readSpace(header);
  const hierarchy = readDaeHierarchy(document, warnings);
  restoreLostParents(document, hierarchy);
  const instances = readInstances(document, hierarchy, warnings);
  const targets = instances.flatMap((instance) => instance.targets);
  const binds = bindPoseOf(instances.flatMap(({ skin }) => skin ?? []));
  const saved = createRig(hierarchy.nodes, {
    bones: findBones(hierarchy, new Set(binds.keys())),
    morphs: targets.map(({ morph }) => morph),
    space,
  });
  const rig = restInBindPose(saved, binds);
  const clips = resampleClips(readAnimations(document, hierarchy, targets, warnings), rig);
  const surface = await readDaeSurface(document, instances, rig, context, warnings);
  const credits = readCredits(header);
  return {
    format: 'dae',
    rig,
    clips,
    stated,
    warnings,
    ...(surface ? { surface } : {}),
    ...(credits ? { credits } : {}),
  };
}

/** COLLADA defaults to metres and Y-up. */
function readSpace(header: Element | undefined): { space: Space; stated: Asset['stated'] } {
  const metres = Number(child(header, 'unit')?.attributes.meter?.replace(',', '.'));
  const hasUnit = metres > 1e-9 && metres < 1e9;
  const upright = UPRIGHT.get(child(header, 'up_axis')?.text.trim().toUpperCase() ?? '');
  return {
    space: { metresPerUnit: hasUnit ? metres : 1, rotation: upright ? [...upright] : [0, 0, 0, 1] },
    stated: { unit: hasUnit, up: upright !== undefined, roles: false },
  };
}

function readCredits(header: Element | undefined): Credits | undefined {
  const contributed = (field: string): string[] =>
    children(header, 'contributor').flatMap((entry) => child(entry, field)?.text.trim() || []);
  const authors = contributed('author');
  const terms = contributed('copyright').join(' ');
  return authors.length > 0 || terms ? { authors, ...(terms ? { terms } : {}) } : undefined;
}
