import type { Plugin } from 'vite';

/** The three.js classes that the viewport and drei's parts write as JSX elements. */
const ELEMENTS = [
  'BoxGeometry',
  'Color',
  'Group',
  'Mesh',
  'MeshBasicMaterial',
  'OrthographicCamera',
  'PlaneGeometry',
  'ShaderMaterial',
];

const ALL_OF_THREE = 'extend(THREE)';

/** fiber's `Canvas` registers every class of three.js, which keeps the unused ones in the bundle. */
export function fiberElements(): Plugin {
  const some = `extend({ ${ELEMENTS.map((name) => `${name}: THREE.${name}`).join(', ')} })`;
  return {
    name: 'fiber-elements',
    apply: 'build',
    transform: {
      filter: { id: /react-three-fiber\.esm\.js$/ },
      handler: (code) => ({ code: code.replace(ALL_OF_THREE, some), map: null }),
    },
  };
}
