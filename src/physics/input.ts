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
  /**
   * The pose's transforms, as a step takes them. Noise in the last bits of a double would otherwise
   * grow into a different swing.
   */
  readonly rounded: Float32Array;
  private readonly transforms: Float64Array;
  private switches?: PhysicsSwitches;

  constructor(rig: Rig) {
    this.pose = createPose(rig);
    const { values, morphs, gaze } = this.pose;
    this.transforms = values.subarray(0, values.length - morphs.length - gaze.length);
    this.rounded = new Float32Array(this.transforms.length);
    this.held = new Uint8Array(rig.nodes.length + 1);
  }

  /** Reads the step that goes from the time `from` to `time`. */
  read(character: AnimatedCharacter, from: number, time: number): this {
    if (this.switches?.character !== character) this.switches = new PhysicsSwitches(character);
    this.time = time;
    this.switches.read(this.held, time);
    this.gravity = character.compiled.settings.gravity;
    character.beforePhysics(this.pose, time);
    this.rounded.set(this.transforms);
    this.ground = character.blender.root.elevation?.at(time) ?? 0;
    this.mayCut = this.switches.mayCut(from, time);
    return this;
  }

  /** A 53-bit hash of all this. A warm-up takes the pose unrounded, so `isWarmUp` hashes it so. */
  digest(isWarmUp: boolean): number {
    const { transforms, rounded, held } = this;
    settings[0] = this.gravity;
    settings[1] = this.ground;
    settings[2] = Number(this.mayCut);
    hash.fill(0);
    absorb(new Int32Array(settings.buffer));
    absorb(new Int32Array(isWarmUp ? transforms.slice().buffer : rounded.buffer));
    if (held.includes(1)) absorb(Int32Array.from(held));
    return 2 ** 32 * (hash[0] >>> 11) + (hash[1] >>> 0);
  }
}

const settings = new Float64Array(3);
const hash = new Int32Array(2);

/** Two lanes of multiply and shift. Each round is one-to-one, so no change of one word is lost. */
function absorb(words: Int32Array): void {
  let [a, b] = hash;
  for (let i = 0; i < words.length; i++) {
    a = Math.imul(a ^ (a >>> 15) ^ words[i], 0x9e3779b1);
    b = Math.imul(b ^ (b >>> 13) ^ words[i], 0x85ebca77);
  }
  hash[0] = a;
  hash[1] = b;
}
