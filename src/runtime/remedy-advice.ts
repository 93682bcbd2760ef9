import { Matrix4 } from 'three';
import type { Finding } from '../analyze/quality/finding';
import { clearingTurn, limbFaultMetres } from '../analyze/quality/mesh/clearing-turn';
import { ExpectedTouches } from '../analyze/quality/mesh/expected';
import type { MeshEvidence } from '../analyze/quality/mesh/findings';
import { holdsFor } from '../analyze/quality/mesh/holds';
import { limbRoot, type Part } from '../analyze/quality/parts';
import { type Text, text } from '../base/text';
import { tidy } from '../project/edits/patch';
import { applyRemedy, type Remedy } from '../project/edits/remedy';
import { type Pin, type Project, pinSchema } from '../project/schema';
import type { Pose } from '../rig/pose';
import type { PoseAt } from '../steps/step';
import { loadMeshEvidence } from './check';
import { type Evaluator, withStep } from './evaluator';
import type { Library } from './library';
import { loadCharacter } from './load';
import { placementOf, targetFinder } from './targets';

/** Works out the pose fix or the pins that a finding calls for, and tries them before offering them. */

export type RemedyAdvice = Remedy | { refusal: Text };

/** A pose fix is judged at the worst moment, and at this many more spread over the finding. */
const MOMENTS = 6;
/** A remedy may leave at most this share of the fault. */
const MOST_LEFT = 0.5;

/** A remedy, and how much of its fault a character's poses have. */
interface Attempt {
  remedy: Remedy;
  measure(poseAt: PoseAt): number;
}

export async function adviseRemedy(
  library: Library,
  project: Project,
  index: number,
  finding: Finding,
): Promise<RemedyAdvice> {
  const { part, other = 'floor', kind } = finding;
  const refusal =
    kind === 'contact'
      ? text`The limb cannot reach there, so no pin was added.`
      : text`No small turn clears it. Try dragging it with Pose fix.`;
  const { evaluator, durationSeconds } = await loadCharacter(library, project, index, 0);
  const mesh = await loadMeshEvidence(library, project, index);
  if (!mesh || !part) return { refusal };
  const { remedy, measure } =
    kind === 'contact'
      ? pinning(mesh, evaluator, project.characters[index], { ...finding, part, other })
      : turning(mesh, evaluator, { ...finding, part });
  const edited = applyRemedy(project, { character: index, durationSeconds, layerName: '' }, remedy);
  const after = await loadCharacter(library, edited, index, 0);
  const helps =
    measure(after.evaluator.beforePhysics) < MOST_LEFT * measure(evaluator.beforePhysics);
  return helps ? remedy : { refusal };
}

function turning(
  { inspector }: MeshEvidence,
  evaluator: Evaluator,
  { part, start, end, time }: Finding & { part: Part },
): Attempt {
  const spread = Array.from(
    { length: MOMENTS },
    (_, i) => start + ((end - start) * (i + 0.5)) / MOMENTS,
  );
  const times = [time, ...spread];
  const posingWith = (apply: (pose: Pose) => void): PoseAt =>
    withStep(evaluator, { phase: 'body', apply }).beforePhysics;
  return {
    remedy: { pose: clearingTurn(inspector, posingWith, part, times), start, end },
    measure: (poseAt) => limbFaultMetres(inspector, poseAt, part, times),
  };
}

function pinning(
  mesh: MeshEvidence,
  { rig, blender, beforePhysics }: Evaluator,
  character: Project['characters'][number],
  finding: Finding & Required<Pick<Finding, 'part' | 'other'>>,
): Attempt {
  const { inspector } = mesh;
  const expected = new ExpectedTouches(rig, blender.layers, mesh);
  const holds = holdsFor(inspector, beforePhysics, expected, finding);
  const findTarget = targetFinder({ rig, placement: placementOf(character) }, []);
  const pins = holds.flatMap(({ start, end, time, place, carrier }): Pin[] => {
    const to = carrier && { bone: carrier };
    const target = findTarget(to);
    if (!('locate' in target)) return [];
    inspector.show(beforePhysics, time);
    place.applyMatrix4(target.locate(new Matrix4(), inspector.world, time).invert());
    const position = place.toArray().map((metres) => Number(metres.toFixed(3)));
    const pin = pinSchema.parse({
      bone: finding.part,
      start: tidy(start),
      end: tidy(end),
      position,
    });
    return [{ ...pin, to }];
  });
  // A pin that closes a gap may push the rest of its limb into something.
  const measure = (poseAt: PoseAt): number =>
    holds
      .flatMap(({ time }) => {
        inspector.show(poseAt, time);
        return inspector.faults(expected.at(time));
      })
      .filter(({ part }) => limbRoot(part) === limbRoot(finding.part))
      .reduce((sum, { metres }) => sum + metres, 0);
  return { remedy: { pins }, measure };
}
