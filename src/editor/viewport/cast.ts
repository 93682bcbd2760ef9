import { MathUtils } from 'three';
import { blame } from '../../base/problem';
import { createPose, type Pose } from '../../rig/pose';
import { createModelInstance, type ModelInstance } from '../../stage/instance';
import type { Stage } from '../../stage/stage';
import { MISSING_TEXTURE } from '../../stage/textures';
import type { NodeWeights } from '../../stage/tint';
import type { Model } from '../state/content';
import type { Editor } from '../state/editor';
import { notify, notifyProblem } from '../state/notices';
import { poseAtPlayhead } from '../state/playhead';
import { OVERLAYS, type Overlay } from './overlays';
import { createProps, type Props } from './props';

interface Actor {
  model: Model;
  instance: ModelInstance;
  pose: Pose;
  tint: NodeWeights;
  props: Props;
  overlays: Overlay[];
}

/** The instances of `content.cast`, on a stage. */
export interface Cast {
  /** Starts to build instances for new models, and removes those that have left. */
  sync(): void;
  isLoading(): boolean;
  /** The character's instance, model and props. An old one stays until the next is built. */
  actorOf(character: number): Pick<Actor, 'instance' | 'model' | 'props'> | undefined;
  /** Everything that `update` shows. */
  inputs(): unknown[];
  /** Places, poses and tints every instance for the playhead's time. */
  update(): void;
  dispose(): void;
}

/** `onBuilt` is called whenever an instance has arrived. */
export function createCast(
  editor: Editor,
  stage: Pick<Stage, 'prepare' | 'add' | 'remove' | 'light' | 'camera'>,
  onBuilt: () => void,
): Cast {
  const wanted = new Map<number, Model>();
  const actors = new Map<number, Actor>();

  function remove(character: number): void {
    const actor = actors.get(character);
    if (!actor) return;
    actors.delete(character);
    for (const overlay of actor.overlays) overlay.dispose();
    actor.props.dispose();
    stage.remove(actor.instance);
    actor.instance.dispose();
  }

  async function buildProp(model: Model): Promise<ModelInstance> {
    const instance = await buildFigure(editor, model);
    stage.light(instance);
    return instance;
  }

  async function build(character: number, model: Model): Promise<void> {
    const instance = await buildFigure(editor, model);
    if (wanted.get(character) === model) await stage.prepare(instance);
    if (wanted.get(character) !== model) return instance.dispose();
    remove(character);
    stage.add(instance);
    const overlays = OVERLAYS.map((create) =>
      create({ editor, instance, character, camera: stage.camera }),
    );
    for (const { object } of overlays) instance.object.add(object);
    const props = createProps(instance, buildProp, onBuilt);
    props.sync(editor.content.getState().cast[character]?.props ?? []);
    actors.set(character, {
      props,
      model,
      instance,
      pose: createPose(model.rig),
      tint: null,
      overlays,
    });
    onBuilt();
  }

  return {
    sync() {
      const { cast } = editor.content.getState();
      for (const character of new Set([...wanted.keys(), ...cast.keys()])) {
        const model = cast[character]?.model;
        actors.get(character)?.props.sync(cast[character]?.props ?? []);
        if (!model) {
          wanted.delete(character);
          remove(character);
        } else if (model !== wanted.get(character)) {
          wanted.set(character, model);
          void build(character, model);
        }
      }
    },
    isLoading: () =>
      [...wanted].some(([character, model]) => actors.get(character)?.model !== model) ||
      [...actors.values()].some(({ props }) => props.isLoading()),
    actorOf: (character) => actors.get(character),
    inputs() {
      const { cast } = editor.content.getState();
      return [...actors].flatMap(([character, { instance, props, overlays }]) => {
        const place = editor.document.getState().project.characters.at(character);
        return [
          instance,
          cast[character]?.evaluator,
          editor.physics.getState().version,
          editor.view.getState().clipPreview,
          editor.view.getState().live?.revision,
          editor.transport.getState().time,
          place?.position,
          place?.heading,
          place?.props,
          ...props.instances(),
          tintOf(editor, character),
          ...overlays.flatMap((overlay) => overlay.inputs()),
        ];
      });
    },
    update() {
      for (const [character, actor] of actors) perform(editor, character, actor);
    },
    dispose() {
      wanted.clear();
      for (const character of actors.keys()) remove(character);
    },
  };
}

/** A model whose meshes cannot be built is shown as bones, so that its motion can still be edited. */
async function buildFigure(editor: Editor, { path, rig, surface }: Model): Promise<ModelInstance> {
  try {
    const instance = await createModelInstance(rig, surface);
    for (const { code, text } of instance.warnings) {
      if (code !== MISSING_TEXTURE) notify(editor, text, { tone: 'warning', file: path });
    }
    return instance;
  } catch (error) {
    notifyProblem(editor, blame(error, path).problem);
    return createModelInstance(rig, undefined);
  }
}

function tintOf(editor: Editor, character: number): NodeWeights {
  const view = editor.view.getState();
  return view.character === character ? view.tint : null;
}

function perform(editor: Editor, character: number, actor: Actor): void {
  const { instance, pose, model, overlays } = actor;
  const member = editor.content.getState().cast[character];
  const place = editor.document.getState().project.characters.at(character);
  if (member?.model !== model || !place) return;
  instance.object.position.fromArray(place.position);
  instance.object.rotation.y = MathUtils.degToRad(place.heading);
  const { clipPreview, live } = editor.view.getState();
  if (live) live.poseAt(pose, character);
  else poseAtPlayhead(pose, editor, member.evaluator);
  if (clipPreview?.character === character && clipPreview.rig === model.rig) clipPreview.pose(pose);
  instance.setPose(pose);
  actor.props.update(place.props);
  const tint = tintOf(editor, character);
  if (tint !== actor.tint) instance.setTint(tint);
  actor.tint = tint;
  for (const overlay of overlays) overlay.update();
}
