import { Box3, Vector3 } from 'three';
import type { Surface } from '../../src/formats/surface';
import { createPose } from '../../src/rig/pose';
import type { Rig } from '../../src/rig/rig';
import { createWorld, worldPosition, worldRotation } from '../../src/rig/world';
import { createBones } from '../../src/stage/bones';
import { frameBox } from '../../src/stage/framing';
import { createModelInstance, type ModelInstance } from '../../src/stage/instance';
import { createStage } from '../../src/stage/stage';
import { directionOf, type View } from './view';

/** The part of the contact sheet script that runs in the browser. */

export interface Layout {
  cells: number;
  columns: number;
  cellPixels: number;
}

/** A model, and the cells to draw of it. */
export interface SheetModel {
  rig: Rig;
  surface: Surface | undefined;
  skeleton: boolean;
  tint: number[] | null;
  cells: { label: string; pose: Float64Array; view: View }[];
}

interface Sheet {
  /** Draws the next cells, and returns the model's warnings. */
  add(model: SheetModel): Promise<string[]>;
  toDataUrl(): string;
}

declare global {
  var createSheet: (layout: Layout) => Sheet;
}

const SUPERSAMPLING = 2;

globalThis.createSheet = ({ cells, columns, cellPixels }) => {
  const sheet = document.createElement('canvas');
  sheet.width = columns * cellPixels;
  sheet.height = Math.ceil(cells / columns) * cellPixels;
  const context = sheet.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('The sheet is too large for a canvas.');
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.font = '11px sans-serif';
  context.fillStyle = 'white';
  context.lineWidth = 3;
  context.lineJoin = 'round';
  const pixels = SUPERSAMPLING * cellPixels;
  const stage = createStage({ width: pixels, height: pixels, quality: 'draft' });
  let next = 0;
  let previous: ModelInstance | undefined;

  return {
    async add({ rig, surface, skeleton, tint, cells }) {
      const instance = await createModelInstance(rig, surface);
      const bones = createBones(rig, instance.sizeMetres, 'overlay');
      if (skeleton) instance.object.add(bones.object);
      instance.setTint(tint);
      stage.light(instance);
      const pose = createPose(rig);
      for (const { label, pose: values, view } of cells) {
        pose.values.set(values);
        instance.setPose(pose);
        bones.update(instance.world);
        stage.target.copy(frameBox(stage.camera, ...framingOf(instance, view), 1.05));
        stage.render([instance]);
        const x = (next % columns) * cellPixels;
        const y = Math.floor(next++ / columns) * cellPixels;
        context.drawImage(stage.renderer.domElement, x, y, cellPixels - 1, cellPixels - 1);
        context.strokeText(label, x + 5, y + 14, cellPixels - 10);
        context.fillText(label, x + 5, y + 14, cellPixels - 10);
      }
      bones.dispose();
      // Disposing of each model after the next is drawn lets that one reuse its compiled shaders.
      previous?.dispose();
      previous = instance;
      return instance.warnings.map(({ message }) => message);
    },
    toDataUrl: () => sheet.toDataURL(),
  };
};

/** What to frame and from where. A close-up of the head turns with it, so `front` is the face. */
function framingOf(instance: ModelInstance, { role, angle }: View): [box: Box3, toCamera: Vector3] {
  const { rig, world, sizeMetres } = instance;
  const node = role && rig.roles[role];
  const toCamera = directionOf(angle);
  if (node === undefined) return [instance.measure(new Box3()), toCamera];
  const center = worldPosition(world, node);
  if (role === 'head') {
    const rest = worldRotation(createWorld(rig), node);
    const turn = worldRotation(world, node).multiply(rest.invert());
    // The bone is at the bottom of the head.
    center.add(new Vector3(0, 0.045 * sizeMetres, 0).applyQuaternion(turn));
    toCamera.applyQuaternion(turn);
  }
  const size = new Vector3().setScalar(0.16 * sizeMetres);
  return [new Box3().setFromCenterAndSize(center, size), toCamera];
}
