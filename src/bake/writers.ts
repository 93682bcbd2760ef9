import type { ExportFormat } from './formats';
import type { Writer } from './writer';

/** Writers load on demand, so that an export pays only for its own format. */
export const WRITERS: Record<ExportFormat, () => Promise<Writer>> = {
  glb: async () => (await import('./gltf')).writeGlbSegments,
  gltf: async () => (await import('./gltf')).writeGltfSegments,
  json: async () => (await import('./json')).writeJson,
  vrma: async () => (await import('./vrma')).writeVrma,
  vmd: async () => (await import('./vmd')).writeVmd,
  vpd: async () => (await import('./vpd')).writeVpd,
  bvh: async () => (await import('./bvh')).writeBvh,
};
