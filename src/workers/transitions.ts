import { Blender } from '../core/blend/blender';
import type { PlannedLayer } from '../core/blend/plan';
import type { Finding } from '../core/quality/finding';
import { measureQuality } from '../core/quality/measure';
import type { Rig } from '../core/rig';
import type { Advice } from '../project/edits/make-loop';
import type { JoinOptions } from '../project/edits/smart-join';
import type { Id, Project } from '../project/schema';
import type { Library } from '../runtime/library';

/** The engine's part in joining, looping and judging strips. */
export interface Transitions {
  adviseJoin(project: Project, id: Id): Promise<JoinOptions>;
  adviseLoop(project: Project, id: Id): Promise<Advice>;
  adviseTravel(project: Project, id: Id): Promise<Advice>;
  /** It reads no files, so any worker can do it. */
  measure(rig: Rig, layers: PlannedLayer[], durationSeconds: number): Finding[];
}

export function createTransitions(library: Library): Transitions {
  const advisers = () => import('../runtime/advice');
  return {
    adviseJoin: async (project, id) => (await advisers()).adviseJoin(library, project, id),
    adviseLoop: async (project, id) => (await advisers()).adviseLoop(library, project, id),
    adviseTravel: async (project, id) => (await advisers()).adviseTravel(library, project, id),
    measure: (rig, layers, seconds) => measureQuality(rig, new Blender(rig, layers), seconds),
  };
}
