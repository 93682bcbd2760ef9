import { createPose, type Pose } from '../rig/pose';
import type { Rig } from '../rig/rig';
import type { AnimatedCharacter } from './character';
import { PhysicsSwitches } from './switches';

/**
 * All that a step of physics takes from a character. A simulation sees nothing else of it, so two
 * characters that give the same inputs get the same hair, whatever their plans are.
 */
export class StepInput {
  time = 0;
  /** Without physics. */
  readonly pose: Pose;
  /** 1 for each entry of a `World` whose physics is switched off. */
  readonly held: Uint8Array;
  /** A multiple of the model's own. */
  gravity = 1;
  /** The height of what the character stands on, in metres. */
  ground = 0;
  /** Whether a strip has started, ended or looped since the step before. */
  mayCut = false;
  /** The pose's rotations, positions and scales. */
  readonly transforms: Float64Array;
  /** For a digest: those as float32, their bits, and their bits at rest. */
  private readonly rounded: Float32Array;
  private readonly bits: Int32Array;
  private readonly restBits: Int32Array;
  private switches?: PhysicsSwitches;

  constructor(rig: Rig) {
    this.pose = createPose(rig);
    const { values, morphs, gaze } = this.pose;
    this.transforms = values.subarray(0, values.length - morphs.length - gaze.length);
    this.rounded = Float32Array.from(this.transforms);
    this.bits = new Int32Array(this.rounded.buffer);
    this.restBits = this.bits.slice();
    this.held = new Uint8Array(rig.nodes.length + 1);
  }

  /** Reads the step that goes from the time `from` to `time`. */
  read(character: AnimatedCharacter, from: number, time: number): this {
    if (this.switches?.character !== character) this.switches = new PhysicsSwitches(character);
    this.time = time;
    this.switches.read(this.held, time);
    this.gravity = character.compiled.settings.gravity;
    if (this.held.includes(1)) character.beforePhysics(this.pose, time);
    else character.underPhysics(this.pose, time);
    this.ground = character.blender.root.elevation?.at(time) ?? 0;
    this.mayCut = this.switches.mayCut(from, time);
    return this;
  }

  /** A 53-bit hash of all this. A step rounds the pose to float32, but a warm-up takes it as it is. */
  digest(isWarmUp: boolean): number {
    const { transforms, held } = this;
    settings[0] = this.gravity;
    settings[1] = this.ground;
    settings[2] = Number(this.mayCut);
    this.rounded.set(transforms);
    lanes.fill(1);
    absorb(settingBits);
    absorb(this.bits, this.restBits);
    if (held.includes(1)) absorb(Int32Array.from(held));
    if (isWarmUp) absorb(new Int32Array(transforms.slice().buffer));
    return 2 ** 32 * (lanes[0] >>> 11) + (lanes[1] >>> 0);
  }
}

const settings = new Float64Array(3);
const settingBits = new Int32Array(settings.buffer);
const lanes = new Int32Array(2);

/**
 * Hashes words and their places in two lanes of shift and multiply, each round of them one-to-one.
 * It skips those that are as `usual`, which most of a pose is.
 */
function absorb(words: Int32Array, usual?: Int32Array): void {
  let a = lanes[0];
  let b = lanes[1];
  for (let i = 0; i < words.length; i++) {
    if (usual && words[i] === usual[i]) continue;
    a = Math.imul(a ^ (a >>> 15) ^ words[i], 0x9e3779b1) ^ i;
    b = Math.imul(b ^ (b >>> 13) ^ words[i], 0x85ebca77) ^ i;
  }
  lanes[0] = a;
  lanes[1] = b;
}
