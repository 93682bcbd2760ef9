import { blame, InputError, type Warning } from '../base/problem';
import { text } from '../base/text';
import type { PlacedCamera } from '../media/camera/sequence';
import type { PlacedSound } from '../media/sound/mix';
import type { Sound } from '../media/sound/sound';
import { placeCameras, placeSounds } from '../project/media';
import { fileRequest } from '../runtime/request';
import { decodeAudio } from '../stage/audio/decode';
import type { OpenedProject } from './source';

/** A lane's strips that can play. The motion needs none of them, so a failure only warns. */
interface Lane<Placed> {
  strips: Placed[];
  warnings: Warning[];
}

export async function loadCameras({
  project,
  library,
}: OpenedProject): Promise<Lane<PlacedCamera>> {
  const { read: files, warnings } = await readEach(project.cameras, async (path) => {
    const { summary } = await library.load(path, fileRequest(project, path).settings);
    return summary;
  });
  return { strips: placeCameras(project, { files, sounds: {} }), warnings };
}

export async function loadSounds({ project, host }: OpenedProject): Promise<Lane<PlacedSound>> {
  const heard = project.sounds.filter(({ mute }) => !mute);
  const { read: sounds, warnings } = await readEach(heard, async (path): Promise<Sound> => {
    const bytes = await host.readFile(path);
    if (!bytes) throw new InputError('not-found', text`The file was not found.`);
    return (await decodeAudio(bytes)).sound;
  });
  return { strips: placeSounds(project, { files: {}, sounds }), warnings };
}

async function readEach<Content>(
  strips: readonly { file: string }[],
  readFile: (path: string) => Promise<Content>,
): Promise<{ read: Record<string, Content>; warnings: Warning[] }> {
  const read: Record<string, Content> = Object.create(null);
  const warnings: Warning[] = [];
  for (const path of new Set(strips.map(({ file }) => file))) {
    try {
      read[path] = await readFile(path);
    } catch (error) {
      warnings.push(blame(error, path).problem);
    }
  }
  return { read, warnings };
}
