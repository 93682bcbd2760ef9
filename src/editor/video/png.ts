import { InputError } from '../../base/problem';
import { text } from '../../base/text';

/** Takes what is on the canvas at the moment of the call. */
export async function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new InputError('no-picture', text`The picture is too large for this browser.`);
  return blob;
}
