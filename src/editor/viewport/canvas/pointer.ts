import { Box3, type Camera, Raycaster, Vector2, Vector3 } from 'three';
import { pickBone } from '../../../stage/pick';
import type { ShownModel } from '../../state/auto-camera';
import type { Editor } from '../../state/editor';
import { selectCharacter } from '../../state/selection';
import type { Selection } from '../../state/view';
import { charactersIn } from './context';

export type ClientPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** A press that moves further than this is an orbit, and selects nothing. A pen's tip slips further. */
export const CLICK_PIXELS = { mouse: 4, other: 9 };

/** Whether a press was let go near enough to count as a click. */
export function isClick(press: PointerEvent, { clientX, clientY }: ClientPoint): boolean {
  const slack = CLICK_PIXELS[press.pointerType === 'mouse' ? 'mouse' : 'other'];
  return Math.hypot(clientX - press.clientX, clientY - press.clientY) <= slack;
}

/** A place on the page, from -1 to 1 across `host`, with Y up. */
export function pointerOn(host: HTMLElement, { clientX, clientY }: ClientPoint): Vector2 {
  const { left, top, width, height } = host.getBoundingClientRect();
  return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
}

/** A click selects what the tool works on: a bone, or else a character or a prop. */
export function selectOnClick(
  editor: Editor,
  camera: Camera,
  shown: ReadonlySet<ShownModel>,
  host: HTMLElement,
  signal: AbortSignal,
): void {
  let press: PointerEvent | undefined;

  function selectBone({ clientX, clientY }: ClientPoint): boolean {
    const { left, top, width, height } = host.getBoundingClientRect();
    const pointer = { x: clientX - left, y: clientY - top, width, height };
    const hits = charactersIn(shown).flatMap(({ character, instance }) => {
      const hit = pickBone(instance, camera, pointer);
      return hit ? [{ character, ...hit }] : [];
    });
    const hit = hits.sort((a, b) => a.pixels - b.pixels).at(0);
    if (hit && hit.character !== editor.view.getState().character)
      selectCharacter(editor, hit.character);
    editor.view.setState({ selectedNode: hit?.node ?? null });
    return hit !== undefined;
  }

  /** A prop is inside its holder's box, so props are looked for first. */
  function selectModel(point: ClientPoint, kinds: Selection['kind'][]): void {
    const caster = new Raycaster();
    caster.setFromCamera(pointerOn(host, point), camera);
    const hits = [...shown].flatMap((model) => {
      const metres = distanceTo(model, caster);
      const rank = kinds.indexOf(model.selection.kind);
      return metres === undefined || rank < 0 ? [] : [{ ...model, rank, metres }];
    });
    const hit = hits.sort((a, b) => a.rank - b.rank || a.metres - b.metres).at(0);
    if (hit) selectCharacter(editor, hit.character, hit.selection);
  }

  function onClick(click: MouseEvent): void {
    const from = press;
    press = undefined;
    const { tool } = editor.view.getState();
    if (!from || !isClick(from, click) || tool === 'path') return;
    // The click was on a limb's grip, and has pinned it.
    if (tool === 'pin' && !(click.target instanceof HTMLCanvasElement)) return;
    if (tool === 'move' || tool === 'turn') selectModel(click, ['prop', 'character']);
    else if (!selectBone(click) && tool === 'select') selectModel(click, ['prop']);
  }

  const onPress = (event: PointerEvent): void => {
    press = event;
  };
  host.addEventListener('pointerdown', onPress, { signal });
  host.addEventListener('click', onClick, { signal });
}

/** How far along the ray it meets the box around an instance, if it does. */
function distanceTo({ instance }: ShownModel, { ray }: Raycaster): number | undefined {
  const { matrixWorld } = instance.object;
  const local = ray.clone().applyMatrix4(matrixWorld.clone().invert());
  const hit = local.intersectBox(instance.measure(new Box3()), new Vector3());
  return hit?.applyMatrix4(matrixWorld).distanceTo(ray.origin);
}
