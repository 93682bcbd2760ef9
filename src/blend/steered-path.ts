import type { Ground } from '../rig/bound-clip';
import { type Course, courseOf, createCoursePoint } from './course';
import type { PlannedStrip } from './plan';
import { placed, type Spots, StripPath, type StripPlacement } from './strip-path';
import { clipTime, firstClipTime, ownSpeed, passesDone, repeatedPart } from './timing';

const now = createCoursePoint();

/**
 * The path of a strip whose character follows a route. It is turned so that it travels along +Z,
 * which `Steering` then bends. All that it does to either side is sway, so it never drifts off.
 */
export class SteeredPath extends StripPath {
  override readonly origin = new Float64Array(4);
  private readonly course: Course;
  private readonly startMetres: number;
  private readonly passMetres: number;

  constructor(strip: PlannedStrip, ground: Ground, spots: Spots) {
    super(strip, ground, spots);
    this.course = courseOf(strip, ground);
    const [again, last] = repeatedPart(strip).map((time) => this.course.metresAt(time));
    this.startMetres = this.course.metresAt(firstClipTime(strip));
    this.passMetres = last - again;
  }

  override get isAbsolute(): boolean {
    return false;
  }

  override get turns(): boolean {
    return true;
  }

  override headingAt(time: number): number {
    const source = clipTime(this.strip, time);
    return this.facing.at(source) - this.course.at(now, source).heading;
  }

  /** Metres a second, at its own pace. */
  speedAt(time: number): number {
    const { strip, course } = this;
    return strip.root === 'inPlace'
      ? 0
      : ownSpeed(strip, time) * course.speedAt(clipTime(strip, time));
  }

  override at(time: number): Readonly<StripPlacement> {
    const { strip } = this;
    const passes = passesDone(strip, time);
    const { heading, metres, surge, sway, y } = this.course.at(now, clipTime(strip, time));
    const isInPlace = strip.root === 'inPlace';
    placed.turn = placed.steadyTurn = -heading;
    placed.x = placed.z = placed.travelX = 0;
    placed.y = y + this.shift[1];
    placed.travelZ = isInPlace ? 0 : metres - this.startMetres + passes * this.passMetres + surge;
    placed.swayX = sway;
    placed.swayZ = isInPlace ? surge : 0;
    return placed;
  }
}
