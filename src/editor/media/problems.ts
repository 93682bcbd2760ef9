import { type Warning, warning } from '../../base/problem';
import { text } from '../../base/text';
import { type MediaStrip, type StripLane, sourceSeconds } from '../../project/media';
import type { ContentState } from '../state/content';

/** Why a sound or a camera strip plays nothing. Undefined too while its file is being read. */
export function problemOfStrip(
  content: Pick<ContentState, 'files' | 'sounds' | 'problems'>,
  lane: StripLane,
  { file, in: from }: MediaStrip,
): Warning | undefined {
  if (content.problems[file]) return { ...content.problems[file], file };
  const seconds = sourceSeconds(content, lane, file);
  if (seconds === undefined) {
    return content.files[file] && warning('no-camera', text`It has no camera keys.`, file);
  }
  const what = text`The strip starts after the end of its file.`;
  return from < seconds ? undefined : warning('bad-range', what, file);
}
