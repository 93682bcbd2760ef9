import { bakeCamera } from '../bake/camera';
import { checkSpan, findRanges } from '../bake/ranges';
import { sizeText } from '../bake/report';
import { bakeSound } from '../bake/sound';
import { blame, InputError, type Warning } from '../base/problem';
import { render, type Text, text } from '../base/text';
import { readWav } from '../formats/wav/read';
import type { Sound } from '../media/sound/sound';
import {
  type MediaFiles,
  mediaEnd,
  placeCameras,
  placeSounds,
  type StripLane,
} from '../project/media';
import { playedLightKeys } from '../project/stage';
import type { MediaFlags } from './flags';
import { type OpenProject, withProject } from './project';
import { protectSources } from './protect';
import { printLines, printNote, printWarnings } from './terminal';
import { writeOutputs } from './write-outputs';

interface ReadMedia {
  files: Record<string, MediaFiles['files'][string]>;
  sounds: Record<string, Sound>;
  warnings: Warning[];
}

/** `kasane bake` for the project's sound or its camera. Neither needs a character. */
export function bakeMedia(path: string, flags: MediaFlags): Promise<void> {
  const output = flags.output.path;
  return withProject(path, undefined, async (open) => {
    const { project } = open;
    await protectSources(path, project, [output]);
    const lane = flags.camera ? 'cameras' : 'sounds';
    const read = await readMedia(open, lane);
    const { start = 0, end = project.duration ?? mediaEnd(project, read, [lane]) } = flags.range
      ? findRanges(project, flags.range)[0]
      : flags;
    checkSpan(start, end);
    const baked: { bytes: Uint8Array; warnings: Warning[]; facts?: Text[] } = flags.camera
      ? bakeCamera(placeCameras(project, read), { start, end }, (time) =>
          playedLightKeys(project, read, time),
        )
      : await bakeSound(placeSounds(project, read), { start, end });
    printWarnings([...read.warnings, ...baked.warnings]);
    await writeOutputs([{ path: output, bytes: baked.bytes }]);
    printNote(`Size: ${render(sizeText(baked.bytes.length))}.`);
    for (const fact of baked.facts ?? []) printNote(render(fact));
    printLines([output]);
  });
}

async function readMedia(open: OpenProject, lane: StripLane): Promise<ReadMedia> {
  const { project, library, host } = open;
  const read: ReadMedia = { files: {}, sounds: Object.create(null), warnings: [] };
  const strips = lane === 'sounds' ? project.sounds.filter(({ mute }) => !mute) : project.cameras;
  for (const file of new Set(strips.map((strip) => strip.file))) {
    try {
      if (lane === 'cameras') {
        const { camera, light } = (await library.load(file)).summary;
        if (!camera) throw new InputError('no-camera', text`It has no camera keys.`);
        read.files[file] = { camera, light };
        continue;
      }
      const bytes = await host.readFile(file);
      if (!bytes) throw new InputError('not-found', text`The file was not found.`);
      const wav = readWav(bytes);
      if (!wav) throw new InputError('unsupported', NEEDS_BROWSER);
      read.sounds[file] = wav.sound;
      read.warnings.push(...wav.warnings.map((each) => ({ ...each, file })));
    } catch (error) {
      throw blame(error, file);
    }
  }
  const { file } = project.stage.light;
  if (lane === 'cameras' && file !== undefined)
    read.files[file] ??= (await library.load(file)).summary;
  return read;
}

const NEEDS_BROWSER = text`The command line reads only uncompressed WAV. Convert the file, or export the sound from the editor.`;
