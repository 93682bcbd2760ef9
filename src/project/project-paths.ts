import { playedBy } from './cues/played';
import type { Project } from './schema';
import { stagePaths } from './stage';

/** Every path that a project names, once each. */
export function projectPaths({ files, characters, sounds, cameras, stage }: Project): string[] {
  const cast = characters.flatMap(({ model, props, layers }) => [
    model,
    ...props.map((prop) => prop.model),
    ...playedBy(layers).flatMap(({ file }) => file ?? []),
  ]);
  const media = [...sounds, ...cameras].map(({ file }) => file);
  return [...new Set([...Object.keys(files), ...cast, ...media, ...stagePaths(stage)])];
}
