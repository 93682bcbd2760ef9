import { InputError, type Warning, warning } from '../base/problem';
import { text } from '../base/text';
import { createCharacter, createLayer, createProject, createStrip } from '../project/create';
import { applyJoin } from '../project/edits/apply-join';
import { tidy } from '../project/edits/patch';
import type { Project, Strip } from '../project/schema';
import { spanAlone } from '../project/spans';
import { adviseJoin } from './join-advice';
import type { Library } from './library';
import { stripDefaults } from './strip-defaults';
import { clipOfStrip, type FileSummary } from './summary';

/** The crossfade that a join starts from, and keeps if Smart join finds nothing better. */
const WINDOW_SECONDS = 0.3;

/** A join depends on its two strips, and on where the window before them ends. */
const STRIPS_IN_A_JOIN = 3;

/**
 * A project that plays one clip of each motion in turn, with Smart join's best offer at each
 * cut. Every strip gets `settings`. The work for a cut does not grow with the number of motions.
 */
export async function stitch(
  library: Library,
  model: string,
  motions: readonly string[],
  settings: Partial<Strip>,
): Promise<{ project: Project; warnings: Warning[] }> {
  const empty = createProject(model);
  const playing = (strips: Strip[]): Project => ({
    ...empty,
    characters: [createCharacter(model, { layers: [createLayer(0, { strips })] })],
  });
  const files: Record<string, FileSummary> = {};
  const clipSeconds = (strip: Strip) => clipOfStrip(files, model, strip) ?? 0;
  const secondsOf = (strip: Strip): number =>
    spanAlone(strip, clipSeconds(strip)).playEnd - strip.start;
  const warnings = [...(await library.load(model)).summary.warnings];
  const strips: Strip[] = [];

  for (const file of motions) {
    const { summary } = await library.load(file);
    const clip = summary.clips.find(({ movesBody }) => movesBody);
    if (!clip) throw new InputError('no-clips', text`It holds no motion of a body.`, file);
    if (!files[file] && file !== model) warnings.push(...summary.warnings);
    files[file] = summary;
    const last = strips.at(-1);
    const strip = createStrip(strips.length + 1, {
      file,
      clip: summary.clips.length > 1 ? clip.name : undefined,
      ...stripDefaults(summary, clip, { followsAnother: last !== undefined }),
      ...settings,
    });
    if (!last) {
      strips.push(strip);
      continue;
    }
    const window = Math.min(WINDOW_SECONDS, secondsOf(last) / 3, secondsOf(strip) / 3);
    const start = tidy(last.start + secondsOf(last) - window);
    const near: Strip[] = [
      ...strips.splice(1 - STRIPS_IN_A_JOIN),
      { ...strip, start, blend: 'ease' },
    ];
    // Whole seconds keep the cut on the project's frames.
    const origin = Math.floor(near[0].start);
    let tried = playing(shifted(near, -origin));
    const found = await adviseJoin(library, tried, strip.id);
    if ('options' in found) {
      tried = applyJoin(tried, found.options[0], { clipSeconds, media: { files, sounds: {} } });
    } else {
      const why = text`It follows with a plain crossfade. ${found.refusal}`;
      warnings.push({ ...warning('plain-join', why), file });
    }
    strips.push(...shifted(tried.characters[0].layers[0].strips, origin));
    const done = strips.at(-STRIPS_IN_A_JOIN)?.file;
    if (done && done !== model) library.forget(done);
  }
  return { project: playing(strips), warnings };
}

function shifted(strips: readonly Strip[], seconds: number): Strip[] {
  return strips.map((strip) => ({ ...strip, start: tidy(strip.start + seconds) }));
}
