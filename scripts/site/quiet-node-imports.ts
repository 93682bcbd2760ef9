import type { Plugin } from 'vite';

/** ammo.js, Draco and glTF Transform import Node's modules but use them only in Node. Hides the warning. */
export function quietNodeImports(): Plugin {
  return {
    name: 'quiet-node-imports',
    onLog: (_, { message }) => !/externalized for browser .+node_modules/.test(message),
  };
}
