import { type Text, text } from '../core/text';

/** What can be exported. This module imports no writer, so a dialog or a usage line can read it. */

export type ExportFormat = 'glb' | 'gltf' | 'json';

export interface ExportFormatInfo {
  /** Without the dot. */
  extension: string;
  mimeType: string;
  label: Text;
  description: Text;
  /** Whether the file can hold the character too, so that `animationOnly` means something. */
  carriesCharacter: boolean;
}

export const EXPORT_FORMATS: Readonly<Record<ExportFormat, ExportFormatInfo>> = {
  glb: {
    extension: 'glb',
    mimeType: 'model/gltf-binary',
    label: text`GLB`,
    description: text`One binary file, for game engines, Blender and the web.`,
    carriesCharacter: true,
  },
  gltf: {
    extension: 'gltf',
    mimeType: 'model/gltf+json',
    label: text`glTF`,
    description: text`The same as GLB, as one text file with its data embedded.`,
    carriesCharacter: true,
  },
  json: {
    extension: 'json',
    mimeType: 'application/json',
    label: text`AnimationClip JSON`,
    description: text`A clip for three.js, to play on the model that you already load.`,
    carriesCharacter: false,
  },
};

export const EXPORT_FORMAT_NAMES = Object.keys(EXPORT_FORMATS) as ExportFormat[];

/** The format that a file name's extension asks for, in any letter case. */
export function exportFormatOf(fileName: string): ExportFormat | undefined {
  const name = fileName.toLowerCase();
  return EXPORT_FORMAT_NAMES.find((format) =>
    name.endsWith(`.${EXPORT_FORMATS[format].extension}`),
  );
}
