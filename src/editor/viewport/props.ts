import type { Prop } from '../../project/schema';
import { findGrip, type Grip } from '../../rig/grip';
import { hold } from '../../stage/hold';
import type { ModelInstance } from '../../stage/instance';
import type { Model } from '../state/content';

/** The instances of one character's props. Each is known by its place in the character's list. */
export interface Props {
  /** Starts to build instances for new models, and removes those that have left. */
  sync(models: readonly (Model | undefined)[]): void;
  isLoading(): boolean;
  /** With holes for those that are not built or not held. */
  instances(): (ModelInstance | undefined)[];
  /** Puts each where the holder, in its last pose, has it. */
  update(settings: readonly Prop[]): void;
  dispose(): void;
}

interface Slot {
  model: Model;
  instance?: ModelInstance;
  /** The grip, and the settings that it was found for. */
  held?: { prop: Prop; grip: Grip | undefined };
}

export function createProps(
  holder: ModelInstance,
  build: (model: Model) => Promise<ModelInstance>,
  onBuilt: () => void,
): Props {
  let slots: (Slot | undefined)[] = [];

  function open(model: Model): Slot {
    const slot: Slot = { model };
    void build(model).then((instance) => {
      if (!slots.includes(slot)) return instance.dispose();
      slot.instance = instance;
      onBuilt();
    });
    return slot;
  }

  function sync(models: readonly (Model | undefined)[]): void {
    const spare = slots.filter((slot) => slot !== undefined);
    slots = models.map((model) => {
      const kept = spare.findIndex((slot) => slot.model === model);
      return kept >= 0 ? spare.splice(kept, 1)[0] : model && open(model);
    });
    for (const { instance } of spare) instance?.dispose();
  }

  function gripOf(slot: Slot, prop: Prop): Grip | undefined {
    if (slot.held?.prop !== prop) {
      const found = findGrip(holder.rig, prop);
      slot.held = { prop, grip: 'code' in found ? undefined : found };
    }
    return slot.held.grip;
  }

  return {
    sync,
    isLoading: () => slots.some((slot) => slot && !slot.instance),
    instances: () =>
      slots.map((slot) => (slot?.held && !slot.held.grip ? undefined : slot?.instance)),
    update(settings) {
      for (const [i, slot] of slots.entries()) {
        if (!slot?.instance) continue;
        const grip = settings[i] && gripOf(slot, settings[i]);
        if (grip) hold(holder, slot.instance, grip);
        else slot.instance.object.removeFromParent();
      }
    },
    dispose: () => sync([]),
  };
}
