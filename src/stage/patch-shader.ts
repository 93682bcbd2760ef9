import type { Material, WebGLProgramParametersWithUniforms } from 'three';

/**
 * Edits a material's shaders before they are compiled, after any earlier edits. `name` identifies
 * the edit, which is made only once to a material that instances share.
 */
export function patchShader(
  material: Material,
  name: string,
  edit: (shader: WebGLProgramParametersWithUniforms) => void,
): void {
  if (material.customProgramCacheKey().split(',').includes(name)) return;
  const { onBeforeCompile, customProgramCacheKey } = material;
  material.customProgramCacheKey = () => `${customProgramCacheKey.call(material)},${name}`;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    edit(shader);
  };
}
