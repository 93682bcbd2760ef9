import { useEffect } from 'react';
import { text } from '../../../base/text';
import { Route } from '../../../blend/route';
import {
  addPathPoint,
  movePathPoint,
  type PathPoint,
  removePathPoint,
} from '../../../project/edits/path';
import type { Project } from '../../../project/schema';
import type { Pointer } from '../../fields/drag';
import { cameraOf } from '../../state/camera';
import { useEditor } from '../../state/editor';
import { offerWalk } from '../../state/edits/offer-walk';
import { type CharacterProps, useScene } from '../canvas/context';
import { type ClientPoint, isClick, pointerOn } from '../canvas/pointer';
import { dragInViewport } from './drag-edit';
import { floorAt, type PathHit, type PathView, pickPath } from './path-picking';

const ADD = text`Add path point`;

/**
 * Edits a character's path on the floor. A click adds a point at the end, or on the curve between
 * two others. A drag moves a point, and a double click removes it. Any other drag orbits.
 */
export function PathHandle({ index, instance }: Pick<CharacterProps, 'index' | 'instance'>): null {
  const editor = useEditor();
  const { host } = useScene();

  // A message would cover the floor, so it waits until the path is played or the tool is left.
  useEffect(() => {
    const pathNow = () => editor.document.getState().committed.characters[index]?.path;
    let known = pathNow();
    const offer = (): void => {
      if (pathNow() !== known) void offerWalk(editor);
      known = pathNow();
    };
    const stop = editor.transport.subscribe(
      ({ playing }, was) => playing && !was.playing && offer(),
    );
    return () => {
      stop();
      offer();
    };
  }, [editor, index]);

  useEffect(() => {
    const { commit } = editor.document.getState();
    const committed = (): Project => editor.document.getState().committed;
    const view = (): PathView => ({
      camera: cameraOf(editor).camera,
      object: instance.object,
      width: host.clientWidth,
      height: host.clientHeight,
    });
    const floorUnder = (at: Pointer): PathPoint | undefined =>
      floorAt(view(), pointerOn(host, at), at.ctrlKey || at.metaKey);
    /** A press on the open floor, and the point that the last two presses were on. */
    let onFloor: PointerEvent | undefined;
    let pressed: (number | undefined)[] = [];

    function hitAt(at: ClientPoint): PathHit | undefined {
      const { path } = committed().characters[index];
      return path && pickPath(view(), path, new Route(path), pointerOn(host, at));
    }

    function add(at: Pointer, before?: number): void {
      const point = floorUnder(at);
      if (point) commit(ADD, addPathPoint(committed(), index, point, before));
    }

    function onMove(move: PointerEvent): void {
      if (move.buttons !== 0) return;
      const hit = hitAt(move);
      host.style.cursor = hit ? (hit.kind === 'point' ? 'grab' : 'copy') : 'crosshair';
    }

    function onPress(press: PointerEvent): void {
      const hit = press.button === 0 ? hitAt(press) : undefined;
      onFloor = hit ? undefined : press;
      pressed = [pressed[1], hit?.kind === 'point' ? hit.index : undefined];
      if (!hit) return;
      // The orbit controls must not see this press.
      press.stopPropagation();
      const isNew = hit.kind === 'curve';
      dragInViewport(editor, press, {
        label: isNew ? ADD : text`Move path point`,
        edit(project, pointer) {
          const point = floorUnder(pointer);
          // Above the horizon, the point stays where it was last put.
          if (!point) return editor.document.getState().project;
          return isNew
            ? addPathPoint(project, index, point, hit.index)
            : movePathPoint(project, index, hit.index, point);
        },
        click: () => isNew && add(press, hit.index),
      });
    }

    function onClick(click: MouseEvent): void {
      if (onFloor && isClick(onFloor, click)) add(click);
    }

    /** A double click whose first click added the point leaves it. */
    function onDoubleClick(): void {
      const [first, second] = pressed;
      if (first === undefined || first !== second) return;
      commit(text`Remove path point`, removePathPoint(committed(), index, first));
    }

    const listening = new AbortController();
    const { signal } = listening;
    host.addEventListener('pointerdown', onPress, { signal, capture: true });
    host.addEventListener('pointermove', onMove, { signal });
    host.addEventListener('click', onClick, { signal });
    host.addEventListener('dblclick', onDoubleClick, { signal });
    return () => {
      listening.abort();
      host.style.cursor = '';
    };
  }, [editor, host, index, instance]);

  return null;
}
