import { Vector3 } from 'three';
import type { BodyShape, SolePoint } from '../../rig/body-shape';
import { DEGREE } from '../../rig/math';
import { isWithin, type Rig } from '../../rig/rig';
import type { Side } from '../../rig/roles';
import { type SkinnedMesh, skinVertices } from '../../rig/skinned-mesh';
import { createWorld, worldPosition } from '../../rig/world';
import { mmdBallOf } from '../retarget/toes';
import { carriedByNode } from './carried';
import { evenDirections } from './hull';
import type { TPosed } from './t-posed';

/** A vertex of a flat foot, from the ankle, with the weights of the shin and the toes on it. */
interface Vertex {
  at: Vector3;
  shin: number;
  toes: number;
}

const MOST_POINTS = 64;
/** In metres on an adult: an error that is not worth a point, and the spacing of the vertices tried. */
const TOLERANCE = 0.001;
const SPACING = 0.003;

const ACROSS = new Vector3(1, 0, 0);
/** Down, as a foot sees it while it rolls from heel to tip and from edge to edge. */
const ROLLED = [-60, -35, -20, -10, -4, 0, 4, 10, 20, 35, 50, 65, 80, 100].flatMap((pitch) =>
  [-25, -8, 0, 8, 25].map((roll) =>
    new Vector3(Math.tan(roll * DEGREE), -1, 0).normalize().applyAxisAngle(ACROSS, -pitch * DEGREE),
  ),
);
const DOWNS = [...ROLLED, ...evenDirections(20)];
/** How the shin and the toes are pitched against the foot, in degrees. */
const FLEXES = [
  [0, 0],
  [-30, 30],
  [30, -25],
  [-30, -60],
];

/** The few vertices of each foot that can be its lowest, however its ankle and toes are bent. */
export function fitSoles(rig: Rig, body: TPosed, mesh: SkinnedMesh): BodyShape['soles'] {
  const rest = createWorld(rig);
  const carried = carriedByNode(rig, mesh);
  const points = skinVertices(mesh, rest);

  const soleOf = (side: Side): SolePoint[] | undefined => {
    const foot = body.joints[`${side}Foot`];
    if (!foot) return undefined;
    const toes = mmdBallOf(rig, side) ?? rig.roles[`${side}Toes`];
    const flat = (point: Vector3): Vector3 => point.applyMatrix4(foot.fromRest).sub(foot.position);
    const parts = mesh.binds.map(({ node }) => {
      const role = carried[node]?.isLoose ? undefined : carried[node]?.role;
      if (role === `${side}LowerLeg`) return 'shin';
      if (role !== `${side}Foot` && role !== `${side}Toes`) return undefined;
      return toes !== undefined && isWithin(rig, node, toes) ? 'toes' : 'foot';
    });

    const spaced = new Map<string, Vertex>();
    for (let vertex = 0; vertex < points.length / 3; vertex++) {
      const weights = { shin: 0, foot: 0, toes: 0 };
      for (let k = 4 * vertex; k < 4 * vertex + 4; k++) {
        const part = parts[mesh.joints[k]];
        if (part) weights[part] += mesh.weights[k];
      }
      if (weights.shin + weights.foot + weights.toes < 0.5) continue;
      const at = flat(new Vector3().fromArray(points, 3 * vertex));
      if ((weights.shin > 0.5 && at.y > 0) || !(at.length() < body.pelvis.y)) continue;
      const cell = at
        .clone()
        .divideScalar(SPACING * body.scale)
        .round()
        .toArray()
        .join();
      if (at.y < (spaced.get(cell)?.at.y ?? Infinity))
        spaced.set(cell, { at, shin: weights.shin, toes: weights.toes });
    }
    if (spaced.size === 0) return undefined;

    const ball = toes === undefined ? new Vector3() : flat(worldPosition(rest, toes));
    const unflat = foot.rotation.clone().invert();
    return lowestOf([...spaced.values()], ball, TOLERANCE * body.scale).map(
      ({ at, ...weights }) => ({
        ...weights,
        at: at.applyQuaternion(unflat).toArray(),
      }),
    );
  };
  return { left: soleOf('left'), right: soleOf('right') };
}

/** Takes in turn the vertex that those taken so far miss by most, in any way that the foot is held. */
function lowestOf(vertices: readonly Vertex[], ball: Vector3, tolerance: number): Vertex[] {
  const trials = FLEXES.flatMap(([shinPitch, toesPitch]) => {
    const flexed = vertices.map(({ at, shin, toes }) => {
      const onShin = at.clone().applyAxisAngle(ACROSS, shinPitch * DEGREE);
      const onToes = at
        .clone()
        .sub(ball)
        .applyAxisAngle(ACROSS, toesPitch * DEGREE)
        .add(ball);
      return onShin.sub(at).multiplyScalar(shin).addScaledVector(onToes.sub(at), toes).add(at);
    });
    return DOWNS.map((down) => {
      let lowest = 0;
      for (let i = 1; i < flexed.length; i++)
        if (down.dot(flexed[i]) > down.dot(flexed[lowest])) lowest = i;
      return { down, flexed, lowest, missed: Infinity };
    });
  });
  const taken: Vertex[] = [];
  for (let [worst] = trials; taken.length < MOST_POINTS && worst.missed > tolerance; ) {
    const next = worst.lowest;
    taken.push(vertices[next]);
    for (const trial of trials) {
      const { down, flexed, lowest } = trial;
      trial.missed = Math.min(trial.missed, down.dot(flexed[lowest]) - down.dot(flexed[next]));
    }
    worst = trials.reduce((most, trial) => (trial.missed > most.missed ? trial : most));
  }
  return taken;
}
