import type { Warning } from '../../base/problem';
import { type Text, text } from '../../base/text';
import { playedBy } from '../../project/cues/played';
import { type StripLane, sourceSeconds } from '../../project/media';
import type { Project } from '../../project/schema';
import { clipLabel } from '../../runtime/labels';
import { type ClipSummary, clipOfStrip, type FileSummary } from '../../runtime/summary';
import { matcher } from '../locale/search';
import type { ContentState } from '../state/content';

export type LibraryItem = { key: string } & (
  | { kind: 'heading'; label: Text; count: number }
  | { kind: 'model'; file: FileSummary; inUse: boolean }
  /** The heading row of a file with several clips. */
  | { kind: 'group'; file: FileSummary; open: boolean }
  | {
      kind: 'clip';
      file: FileSummary;
      clip: ClipSummary;
      label: string;
      uses: number;
      grouped: boolean;
    }
  | { kind: 'media'; lane: StripLane; path: string; seconds: number }
  | { kind: 'absent'; path: string; problem: Warning }
  /** A file that has neither a mesh nor a clip, and one that has only light keys. */
  | { kind: 'bare' | 'light'; file: FileSummary }
);

export interface LibraryFilter {
  query: string;
  /** The files whose clips are folded away. A search looks inside them. */
  closed: ReadonlySet<string>;
}

/** The library as one flat list, so that it can be virtualised. */
export function libraryRows(
  project: Project,
  { files, sounds, problems }: Pick<ContentState, 'files' | 'sounds' | 'problems'>,
  { query, closed }: LibraryFilter,
): LibraryItem[] {
  const matches = matcher(query);
  const cast = new Set(project.characters.map(({ model }) => model));
  const scenery = new Set(project.stage.scenery.map(({ model }) => model));
  const uses = countUses(project, files);

  const models: LibraryItem[] = [];
  const clips: LibraryItem[] = [];
  let clipCount = 0;
  for (const file of Object.values(files)) {
    const { path } = file;
    const isModel = file.hasMesh || cast.has(path);
    if (isModel && matches(path)) {
      models.push({
        key: `model ${path}`,
        kind: 'model',
        file,
        inUse: cast.has(path) || scenery.has(path),
      });
    } else if (file.clips.length === 0 && !file.camera && matches(path)) {
      clips.push({ key: `bare ${path}`, kind: file.light ? 'light' : 'bare', file });
    }
    const found = file.clips.filter(({ name }) => matches(`${name} ${path}`));
    clipCount += found.length;
    const grouped = file.clips.length > 1;
    const open = query.trim() !== '' || !closed.has(path);
    if (grouped && found.length > 0)
      clips.push({ key: `group ${path}`, kind: 'group', file, open });
    const shown = new Set(open ? found : []);
    for (const [i, clip] of file.clips.entries()) {
      if (!shown.has(clip)) continue;
      const key = `clip ${i} ${path}`;
      // The row above a group says which file it is.
      const label = grouped ? clip.name : clipLabel(files, clip);
      clips.push({ key, kind: 'clip', file, clip, label, uses: uses.get(clip) ?? 0, grouped });
    }
  }
  const absent = Object.entries(problems)
    .filter(([path]) => matches(path))
    .map(
      ([path, problem]): LibraryItem => ({ key: `absent ${path}`, kind: 'absent', path, problem }),
    );
  const media = (lane: StripLane, paths: string[]): LibraryItem[] =>
    paths.filter(matches).flatMap((path) => {
      const seconds = sourceSeconds({ files, sounds }, lane, path);
      return seconds ? { key: `${lane} ${path}`, kind: 'media', lane, path, seconds } : [];
    });

  return [
    ...section(text`Missing or unreadable`, absent),
    ...section(text`Models`, models),
    ...section(text`Clips`, clips, clipCount),
    ...section(text`Cameras`, media('cameras', Object.keys(files))),
    ...section(text`Sounds`, media('sounds', Object.keys(sounds))),
  ];
}

function section(label: Text, rows: LibraryItem[], count = rows.length): LibraryItem[] {
  return rows.length > 0 ? [{ key: label.key, kind: 'heading', label, count }, ...rows] : [];
}

function countUses(project: Project, files: ContentState['files']): Map<ClipSummary, number> {
  const uses = new Map<ClipSummary, number>();
  for (const { model, layers } of project.characters) {
    for (const strip of playedBy(layers)) {
      const clip = clipOfStrip(files, model, strip);
      if (clip) uses.set(clip, (uses.get(clip) ?? 0) + 1);
    }
  }
  return uses;
}
