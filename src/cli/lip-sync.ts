import { blaming, InputError } from '../base/problem';
import { text } from '../base/text';
import { readWav } from '../formats/wav/read';
import { NO_VOICE } from '../media/sound/sound';
import { lipSync } from '../media/voice/lip-sync';
import { readInput } from './files';
import { printJson, printWarnings } from './terminal';

export async function printLipSync(path: string, options: { fps: number }): Promise<void> {
  const bytes = await readInput(path);
  const wav = blaming(path, () => readWav(bytes));
  if (!wav) throw new InputError('bad-sound', text`The command reads only uncompressed WAV.`, path);
  printWarnings(wav.warnings);
  const morphs = lipSync(wav.sound, options);
  if (!morphs) throw new InputError('no-voice', NO_VOICE, path);
  printJson({ morphs });
}
