import type { InlineClip } from '../bind/inline-clip';
import { activeModifiers } from '../bind/modifiers/table';
import type { BindOptions } from '../bind/options';
import type { Character, Project, Strip } from '../project/schema';
import type { FileSettings } from '../rig/settings';

/** A file of the project, with the user's corrections to it. */
export interface FileRequest {
  path: string;
  settings: FileSettings;
}

/** Everything that a binding depends on, as plain data. Equal requests have equal `requestKey`s. */
export interface BindRequest extends InlineClip {
  model: FileRequest;
  motion: FileRequest;
  clip?: string;
  options: BindOptions;
}

export function fileRequest(project: Project, path: string): FileRequest {
  return { path, settings: Object.hasOwn(project.files, path) ? project.files[path] : {} };
}

export function bindRequest(project: Project, character: Character, strip: Strip): BindRequest {
  return {
    model: fileRequest(project, character.model),
    motion: fileRequest(project, strip.file ?? character.model),
    clip: strip.clip,
    pose: strip.pose,
    morphs: strip.morphs,
    options: bindOptions(strip, character),
  };
}

/** Those of a strip's settings that are worked into its bound clip. A `path` may turn any clip. */
export function bindOptions(strip: Strip, { path }: Pick<Character, 'path'> = {}): BindOptions {
  const { ik } = strip;
  const matchHeading = strip.matchHeading || Boolean(strip.place?.heading) || path !== undefined;
  return { ik, matchHeading, ...activeModifiers(strip, 'source', 'fitted', 'packed') };
}

export function requestKey(request: BindRequest | FileRequest): string {
  return JSON.stringify(request);
}
