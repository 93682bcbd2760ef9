import type { Blender } from '../../../blend/blender';
import type { PoseAt } from '../../../steps/step';
import type { Finding } from '../finding';
import { sideOfPart } from '../parts';
import { RATE } from '../recording';
import { ExpectedTouches, type Intent, rolesOf } from './expected';
import { type Fault, worstFault } from './fault';
import { meshFix } from './fixes';
import type { MeshInspector } from './inspector';
import type { TouchFrame } from './touches';

/** What the checks on a character's mesh need, besides its poses. */
export interface MeshEvidence extends Intent {
  inspector: MeshInspector;
}

/** One frame in this many is looked at, and then those around the worst of each stretch. */
const STRIDE = 3;
/** Faults with less than this between them are one stretch, as an arm's are on each swing. */
const GAP_SECONDS = 1.5;

/** Slight faults are seen once they have lasted for this many strides on end. */
const LASTING = 3;

interface TimedFault extends Fault {
  frame: number;
}

/** Finds overlaps, lost contacts and parts under the floor, in the first `count` frames. */
export function meshFindings(
  evidence: MeshEvidence,
  blender: Blender,
  poseAt: PoseAt,
  count: number,
): Finding[] {
  const { inspector } = evidence;
  const expected = new ExpectedTouches(inspector.rig, blender.layers, evidence);
  const faultsAt = (frame: number, touches: TouchFrame, isThorough = false): TimedFault[] => {
    inspector.show(poseAt, frame / RATE);
    return inspector.faults(touches, isThorough).map((fault) => ({ ...fault, frame }));
  };

  const faults: TimedFault[] = [];
  let before = expected.at(0);
  for (let frame = 0; frame < count; frame++) {
    const now = expected.at(frame / RATE);
    // A clap may be over between two strides.
    const isNewTouch = now.touches.some((touch) => !before.touches.includes(touch));
    if (frame % STRIDE === 0 || frame === count - 1 || isNewTouch)
      faults.push(...faultsAt(frame, now));
    before = now;
  }

  // What lasts for the whole of a very short motion is seen, since it will be held or looped.
  const isBrief = count <= LASTING * STRIDE;
  return stretchesOf(faults)
    .filter((stretch) => isBrief || isNoticed(stretch))
    .map((stretch): Finding => {
      const { frame: peak, group } = headline(stretch);
      const around = Array.from({ length: 2 * STRIDE - 1 }, (_, i) => peak + i + 1 - STRIDE)
        .filter((frame) => frame >= 0 && frame < count)
        .flatMap((frame) => faultsAt(frame, expected.at(frame / RATE), true))
        .filter((fault) => fault.group === group);
      const { frame, group: _, isSlight, ...worst } = headline([...stretch, ...around]);
      const start = Math.max(0, Math.min(frame, stretch[0].frame - 1)) / RATE;
      const end =
        Math.min(count - 1, Math.max(frame, stretch[stretch.length - 1].frame + 1)) / RATE;
      const strips = stretch.flatMap((fault) =>
        expected.stripsOn(fault.frame / RATE, rolesOf(fault)),
      );
      const finding = { ...worst, side: sideOfPart(worst.part), start, end, time: frame / RATE };
      return {
        ...finding,
        fix: meshFix(finding, blender, [...new Set(strips)], evidence, inspector.size),
      };
    });
}

function isNoticed(stretch: readonly TimedFault[]): boolean {
  const frames = new Set(stretch.map(({ frame }) => frame));
  const lasts = (frame: number): boolean =>
    Array.from({ length: LASTING }, (_, i) => frame + i * STRIDE).every((each) => frames.has(each));
  return stretch.some(({ isSlight, frame }) => !isSlight || lasts(frame));
}

/** Hands that have passed through each other are apart too, but that is not what is wrong. */
function headline(faults: readonly TimedFault[]): TimedFault {
  const crossings = faults.filter(({ crossed }) => crossed);
  return worstFault(crossings.length > 0 ? crossings : faults);
}

/** `faults` are in time order. */
function stretchesOf(faults: readonly TimedFault[]): TimedFault[][] {
  const stretches: TimedFault[][] = [];
  const open = new Map<string, TimedFault[]>();
  for (const fault of faults) {
    const stretch = open.get(fault.group) ?? [];
    if (fault.frame - (stretch.at(-1)?.frame ?? -Infinity) < GAP_SECONDS * RATE)
      stretch.push(fault);
    else {
      stretches.push([fault]);
      open.set(fault.group, stretches[stretches.length - 1]);
    }
  }
  return stretches;
}
