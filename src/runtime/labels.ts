import { folderOf, shortPath, stem } from '../base/paths';
import type { ClipSummary, FileSummary } from './summary';

type Summaries = Readonly<Record<string, FileSummary>>;

/** Names that say nothing of a file's only clip. Projects go on using them, and the player knows both. */
const GENERIC_NAME = /^(armature\|?)*((vrm ?)?animation|anim|action|clip|scene|default)[ _.]?\d*$/i;

const known = new WeakMap<Summaries, Map<ClipSummary, string>>();

/** What to call one of the clips of `files` on screen. No other clip there is called the same. */
export function clipLabel(files: Summaries, clip: ClipSummary): string {
  const labels = known.get(files) ?? labelClips(Object.values(files));
  known.set(files, labels);
  return labels.get(clip) ?? clip.name;
}

function labelClips(files: readonly FileSummary[]): Map<ClipSummary, string> {
  const namesakes = new Map<string, { path: string; clip: ClipSummary; name: string }[]>();
  for (const { path, clips } of files) {
    for (const clip of clips) {
      const isGeneric = clips.length === 1 && GENERIC_NAME.test(clip.fileName);
      const name = isGeneric && clip.name === clip.fileName ? stem(path) : clip.name;
      const group = namesakes.get(name) ?? [];
      namesakes.set(name, group);
      group.push({ path, clip, name });
    }
  }
  const labels = new Map<ClipSummary, string>();
  for (const group of namesakes.values()) {
    const paths = group.map(({ path }) => path);
    for (const { path, clip, name } of group) {
      labels.set(clip, group.length === 1 ? name : withSource(name, path, paths));
    }
  }
  return labels;
}

/** `walk/take` for a clip that is named after its file, and otherwise `Idle (fox.glb)`. */
function withSource(name: string, path: string, others: readonly string[]): string {
  const source = shortPath(path, others);
  if (name !== stem(path)) return `${name} (${source})`;
  const folder = folderOf(source);
  const isEnough = folder !== '' && !others.some((p) => p !== path && folderOf(p).endsWith(folder));
  return isEnough ? folder + name : source;
}
