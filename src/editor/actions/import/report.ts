import { baseName, shortPath } from '../../../base/paths';
import { listNames, type Text, text } from '../../../base/text';
import { playedBy } from '../../../project/cues/played';
import type { Project } from '../../../project/schema';
import { stagePaths } from '../../../project/stage';
import { pathsOf } from '../../state/clips';
import type { Editor } from '../../state/editor';
import { notify } from '../../state/notices';
import { backgroundOffer } from './background';
import type { ReadDrop } from './read-drop';

const MOST_NAMES = 6;

/** Posts one notice with a line for each outcome of `paths` and of the skipped files. */
export function reportDrop(
  editor: Editor,
  before: Project,
  drop: ReadDrop & { paths: string[] },
): void {
  const after = editor.document.getState().committed;
  const [had, has] = [before, after].map((project) => new Set(pathsOf(project)));
  const arrived = drop.paths.filter((path) => has.has(path) && !drop.supplied.includes(path));
  const [characters, props, played, staged] = [modelsOf, propsOf, stripFiles, stageFiles].map(
    (uses) => {
      const count = (project: Project, path: string): number =>
        uses(project).filter((other) => other === path).length;
      return arrived.filter((path) => count(after, path) > count(before, path));
    },
  );
  const placed = new Set([...characters, ...props, ...played, ...staged]);
  const unplaced = arrived.filter((path) => !placed.has(path));
  const empty = drop.arrivals
    .filter(
      ({ summary }) =>
        !summary.hasMesh && !summary.camera && !summary.light && summary.clips.length === 0,
    )
    .map(({ summary }) => summary.path)
    .filter((path) => !had.has(path));

  const cut = before.sounds
    .filter(({ file, start, out }) =>
      after.sounds.some((now) => now.file === file && now.start === start && now.out !== out),
    )
    .map(({ file }) => file);

  const playing = new Set(stripFiles(after));
  const replaced = stripFiles(before).filter((path) => !playing.has(path));
  const waiting = drop.waiting.map(({ path }) => path);

  const everyPath = [...has, ...waiting, ...drop.unused, ...drop.unknown];
  const line = (paths: readonly string[], say: (names: Text) => Text): Text[] => {
    const names = paths.map((path) => shortPath(path, everyPath));
    return paths.length > 0 ? [say(listNames(names, MOST_NAMES))] : [];
  };
  const lines = [
    line(characters, (names) => text`In the cast: ${names}.`),
    line(props, (names) => text`Held as a prop: ${names}.`),
    line(staged, (names) => text`On the stage: ${names}.`),
    line(played, (names) => text`On the timeline: ${names}.`),
    line(replaced, (names) => text`Moved from the timeline to the library: ${names}.`),
    line(cut, (names) => text`Cut short where the next sound starts: ${names}.`),
    line(
      unplaced.filter((path) => !had.has(path) && !empty.includes(path)),
      (names) => text`Added to the library: ${names}.`,
    ),
    line(empty, (names) => text`In the library, with no mesh or motion to show: ${names}.`),
    line(drop.supplied, (names) => text`Found what was missing: ${names}.`),
    line(
      unplaced.filter((path) => had.has(path)),
      (names) => text`Already in the project: ${names}.`,
    ),
    line(waiting, (names) => text`Set aside until the rest of the model is dropped: ${names}.`),
    line(drop.unused, (names) => text`Left out, as no model refers to them: ${names}.`),
    line(
      drop.unknown,
      (names) => text`Left out, as they hold no model, motion or sound: ${names}.`,
    ),
  ].flat();
  if (lines.length > 0)
    notify(editor, joinLines(lines), { offer: backgroundOffer(editor, drop.waiting) });
}

function joinLines(lines: readonly Text[]): Text {
  return lines.reduce((above, next) => text`${above}\n${next}`);
}

function modelsOf({ characters }: Project): string[] {
  return characters.map(({ model }) => model);
}

function propsOf({ characters }: Project): string[] {
  return characters.flatMap(({ props }) => props.map(({ model }) => model));
}

function stageFiles({ stage }: Project): string[] {
  return stagePaths(stage);
}

function stripFiles({ characters, cameras, sounds }: Project): string[] {
  const strips = characters.flatMap(({ layers }) => playedBy(layers));
  return [...strips, ...cameras, ...sounds].flatMap(({ file }) => file ?? []);
}

/** Warning codes that mean data was lost. The others show only in the import notes. */
const DAMAGE = ['ends-early', 'frame-count', 'frame-held', 'bad-number'];

/** Asks for the textures that these files of a drop lack, and says which are damaged. */
export function reportFileWarnings(editor: Editor, drop: ReadDrop, paths: readonly string[]): void {
  const wanted = new Set(paths);
  const warn = (path: string, what: Text): void => {
    if (wanted.has(path)) notify(editor, what, { tone: 'warning', file: shortPath(path, paths) });
  };
  for (const [path, { warnings }] of Object.entries(drop.sounds)) {
    for (const each of warnings) warn(path, each.text);
  }
  for (const { summary, hasBody } of drop.arrivals) {
    const { path, missing, warnings, clips } = summary;
    const damage = warnings.filter(({ code }) => DAMAGE.includes(code)).map((each) => each.text);
    if (damage.length > 0) warn(path, joinLines(damage));
    // The stray meshes of a motion file are never drawn.
    if (missing.length === 0 || (!hasBody && clips.length > 0)) continue;
    const names = listNames(missing.map(baseName), 3);
    warn(
      path,
      text`It refers to files that did not come with it: ${names}. Drop them here at any time.`,
    );
  }
}
