/** What a game engine needs of an export. Every preset also puts root motion on one root bone. */
interface Preset {
  label: string;
  format: 'fbx' | 'glb';
  /** Whether each clip gets a file of its own, unless the options say. */
  clipFiles: boolean;
  /** What joins the model's name to a clip's in the name of such a file. */
  joiner?: string;
  /** The engine's own up axis. It turns the root bone of a file that has the other. */
  up?: 'y' | 'z';
  /** The end of a clip's name that makes the engine loop it. */
  loopSuffix?: string;
}

const TABLE = {
  unity: { label: 'Unity', format: 'fbx', clipFiles: true },
  // Unreal's asset names cannot hold an @.
  unreal: { label: 'Unreal', format: 'fbx', clipFiles: true, joiner: '_', up: 'z' },
  godot: { label: 'Godot', format: 'glb', clipFiles: false, loopSuffix: '-loop' },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof TABLE;

export const PRESETS: Readonly<Record<PresetName, Preset>> = TABLE;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

export function wantsClipFiles(options: { clipFiles?: boolean; preset?: PresetName }): boolean {
  return options.clipFiles ?? (options.preset ? PRESETS[options.preset].clipFiles : false);
}

/** A clip's name, with the mark by which the preset's engine knows a loop. */
export function clipName(name: string, loops: boolean, preset?: PresetName): string {
  const suffix = (loops && preset && PRESETS[preset].loopSuffix) || '';
  return name.toLowerCase().endsWith(suffix) ? name : name + suffix;
}
