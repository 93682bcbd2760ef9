import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import type { Asset } from '../formats/asset';
import type { Project, Prop } from '../project/schema';
import { findGrip, type Grip } from '../rig/grip';
import type { Rig } from '../rig/rig';
import type { Library } from './library';
import { fileRequest } from './request';

export interface LoadedProp {
  prop: Prop;
  asset: Asset;
  grip: Grip;
}

export const NO_MESH = text`The file has no mesh, so there is nothing to show as a prop.`;

/** The props that `rig` can hold. The motion needs none of them, so the others only warn. */
export async function loadProps(
  library: Library,
  project: Project,
  wanted: readonly Prop[],
  rig: Rig,
): Promise<{ props: LoadedProp[]; warnings: Warning[] }> {
  const props: LoadedProp[] = [];
  const warnings: Warning[] = [];
  for (const prop of wanted) {
    const grip = findGrip(rig, prop);
    if ('code' in grip) warnings.push(grip);
    try {
      const { asset } = await library.load(prop.model, fileRequest(project, prop.model).settings);
      if (!asset.surface) warnings.push(warning('prop-mesh', NO_MESH, prop.model));
      else if ('node' in grip) props.push({ prop, asset, grip });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { code, text: cause } = error.problem;
      warnings.push(warning(code, text`The prop is left out. ${cause}`, prop.model));
    }
  }
  return { props, warnings };
}
