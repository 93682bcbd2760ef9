import { ShaderMaterial, Vector3 } from 'three';
import { DAYLIGHT } from '../../media/light/light';

/** The light as MMD's shaders take it. They ignore the scene's lights, but for their shadows. */
export function createLightUniforms(): Record<
  'toLight' | 'lightColor' | 'ambientColor',
  { value: Vector3 }
> {
  return {
    toLight: { value: new Vector3(...DAYLIGHT.toLight) },
    lightColor: { value: new Vector3(...DAYLIGHT.color) },
    ambientColor: { value: new Vector3(...DAYLIGHT.ambient) },
  };
}

/** A material that is shaded as MMD does it, with what a stage needs to know of it. */
export class MmdShaderMaterial extends ShaderMaterial {
  /** Whether what is behind it can show through, as with glass or a beam of light. */
  isSeeThrough = (): boolean => false;
}
