import { type Warning, warning } from '../../base/problem';
import { listNames, text } from '../../base/text';
import type { Morph } from '../../rig/rig';
import {
  child,
  children,
  type DaeDocument,
  type Element,
  keywordOf,
  lookUp,
  nameOf,
} from './document';
import type { DaeHierarchy } from './hierarchy';
import { withoutReflection } from './reflection';
import { type DaeSkin, readSkin } from './skin';
import { readNames, readTable, sourceOf } from './source';

/** A geometry that a node shows, with the controllers that deform it. */
export interface GeometryInstance {
  node: number;
  /** The `instance_geometry` or `instance_controller`, which binds the materials. */
  element: Element;
  geometry: Element;
  skin?: DaeSkin;
  targets: MorphTarget[];
}

/** A geometry that the instance's base geometry morphs towards. */
export interface MorphTarget {
  morph: Morph;
  geometry: Element;
  /** Whether the geometry holds offsets rather than absolute positions. */
  isRelative: boolean;
  /** The source whose entry `index` is the weight. Animation channels address it. */
  weights?: Element;
  index: number;
}

export function readInstances(
  document: DaeDocument,
  hierarchy: DaeHierarchy,
  warnings: Warning[],
): GeometryInstance[] {
  const instances: GeometryInstance[] = [];
  const missing: string[] = [];
  for (const [node, holder] of hierarchy.elements.entries()) {
    for (const element of children(holder, 'instance_geometry', 'instance_controller')) {
      const { geometry, skin, morph } = followControllers(document, element.attributes.url);
      if (!geometry) {
        missing.push(nameOf(holder));
        continue;
      }
      const written = skin && readSkin(document, hierarchy, element, skin, warnings);
      instances.push({
        node,
        element,
        geometry,
        skin: written && withoutReflection(written, hierarchy.nodes),
        targets: readTargets(document, morph ?? findUnreferencedMorph(document, geometry)),
      });
    }
  }
  if (missing.length > 0) {
    const what = text`These meshes are not in the file, and are left out: ${listNames(missing)}.`;
    warnings.push(warning('missing-mesh', what));
  }
  return instances;
}

/** A skin may deform a morph, which deforms a geometry. */
function followControllers(
  document: DaeDocument,
  url: string | undefined,
): { geometry?: Element; skin?: Element; morph?: Element } {
  const skin = child(lookUp(document, url, 'controller'), 'skin');
  const beneath = skin?.attributes.source ?? url;
  const morph = child(lookUp(document, beneath, 'controller'), 'morph');
  const geometry = lookUp(document, morph?.attributes.source ?? beneath, 'geometry');
  return { geometry, skin, morph };
}

/** Blender writes a morph controller for a geometry, but never refers to it. */
function findUnreferencedMorph(document: DaeDocument, geometry: Element): Element | undefined {
  return children(document.root, 'library_controllers')
    .flatMap((library) => children(library, 'controller'))
    .flatMap((controller) => children(controller, 'morph'))
    .find(({ attributes }) => lookUp(document, attributes.source, 'geometry') === geometry);
}

function readTargets(document: DaeDocument, morph: Element | undefined): MorphTarget[] {
  const inputs = child(morph, 'targets');
  const weights = sourceOf(document, inputs, 'MORPH_WEIGHT');
  const saved = readTable(weights).values;
  const isRelative = keywordOf(morph, 'method') === 'RELATIVE';
  return readNames(sourceOf(document, inputs, 'MORPH_TARGET')).flatMap((id, index) => {
    const geometry = lookUp(document, id, 'geometry');
    if (!geometry) return [];
    const rest = saved[index] ? { rest: saved[index] } : {};
    return [{ morph: { name: nameOf(geometry), ...rest }, geometry, isRelative, weights, index }];
  });
}
