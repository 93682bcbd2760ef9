import type { Plugin } from 'vite';

/** ammo.js, Draco and glTF Transform name Node's modules but use them only there, so no warning is due. */
export function quietNodeImports(): Plugin {
  return {
    name: 'quiet-node-imports',
    onLog: (_, { message }) => !/externalized for browser .+node_modules/.test(message),
  };
}
