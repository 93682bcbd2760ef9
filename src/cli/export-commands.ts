import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  EXPORT_FORMAT_NAMES,
  EXPORT_FORMATS,
  type ExportFormat,
  exportFormatOf,
} from '../bake/formats';
import { PRESET_NAMES, PRESETS, wantsClipFiles } from '../bake/presets';
import { stem } from '../base/paths';
import { ROOT_PARTS } from '../project/schema';
import { parseFps, parseJobs, parseMillimetres, parseSeconds } from './arguments';
import type { BakeFlags, ConvertFlags, ExportFlags, MediaFlags } from './flags';

const EXTENSIONS = EXPORT_FORMAT_NAMES.map((format) => `.${format}`).join(', ');

const collect = (word: string, earlier: string[] = []): string[] => [...earlier, word];

export function addBakeCommand(program: Command): void {
  const ownSettings = ['start', 'end', 'loop', 'root', 'inPlace', 'turning', 'height'];
  const command = program
    .command('bake')
    .description('export the blend, and check the file by reading it back')
    .argument('<project>', 'a .kasane.json file or a .kasane archive')
    .requiredOption('-o, --output <file>', `the file to write: ${EXTENSIONS}, .wav`, parseOutput)
    .option('--camera', 'VMD: write the camera strips, and not a character')
    .option(
      '--force',
      'let the files of ranges, clips and parts replace files that are not exports',
    )
    .option('--character <name>', 'which character (default: the first)')
    .addOption(
      new Option('--range <name>', 'a named range, with its own settings; may be repeated')
        .argParser(collect)
        .conflicts(ownSettings),
    )
    .addOption(
      new Option('--all-ranges', 'every named range').conflicts([...ownSettings, 'range']),
    );
  addExportFlags(command).action(async (path, flags: BakeFlags | MediaFlags) => {
    if (!isMotion(flags)) {
      checkMediaFlags(command, flags);
      return (await import('./bake-media')).bakeMedia(path, flags);
    }
    checkFlags(command, flags.output.format, flags);
    await (await import('./bake')).bake(path, flags);
  });
}

export function addConvertCommand(program: Command): void {
  const command = program
    .command('convert')
    .description('put each motion on a character and export it')
    .argument('<motion...>', 'files, or folders to search')
    .requiredOption('--model <file>', 'the character')
    .option(
      '--to <extension>',
      `the format to write, if no preset sets it: ${EXTENSIONS}`,
      parseExtension,
    )
    .requiredOption('-o, --output <folder>', 'the folder to write in')
    .option(
      '--set <name>',
      'write one file of named clips, each facing +Z and looped if a cycle',
      parseFileName,
    )
    .option('--travel', 'move each cycle in place at the speed of its feet')
    .option('--force', 'replace existing files even where the output folder is among the inputs')
    .option('--jobs <count>', 'motions to work on at once (default: one for each core)', parseJobs);
  addExportFlags(addStripFlags(command)).action(
    async (paths, flags: Omit<ConvertFlags, 'to'> & Partial<ConvertFlags>) => {
      const to = flags.to ?? (flags.preset && PRESETS[flags.preset].format);
      if (!to) return command.error("error: required option '--to <extension>' not specified");
      checkFlags(command, to, flags);
      // A file for each clip goes with one file of the character, so the motions make one set.
      const set = flags.set ?? (wantsClipFiles(flags) ? stem(flags.model) : undefined);
      await (await import('./convert')).convert(paths, { ...flags, to, set });
    },
  );
}

export function addStitchCommand(program: Command): void {
  const command = program
    .command('stitch')
    .description('print a project that plays the motions in turn, joined in step')
    .argument('<motion...>', 'files, in order')
    .requiredOption('--model <file>', 'the character');
  addStripFlags(command).action(async (paths, flags) =>
    (await import('./stitch')).printStitched(paths, flags),
  );
}

function addStripFlags(command: Command): Command {
  return command
    .option('--no-fit-body', "copy the limbs' directions, and do not fit the motion to the body")
    .option('--plant-feet', 'keep the feet from sliding, floating or sinking')
    .option('--smooth <seconds>', 'average out jitter over this long', parseSeconds);
}

function addExportFlags(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--preset <engine>',
        'the format, root and names that a game engine expects',
      ).choices(PRESET_NAMES),
    )
    .option('--fps <rate>', "keys a second (default: the project's, or the motion's)", parseFps)
    .option('--tolerance <mm>', 'drop keys while no point strays further', parseMillimetres)
    .option('--start <seconds>', 'where the export starts; for a pose, its time', parseSeconds)
    .option('--end <seconds>', 'where it ends', parseSeconds)
    .option('--loop', 'make the last pose lead into the first')
    .addOption(
      new Option('--root <place>', 'where travel goes (default: hips)').choices([
        'hips',
        'node',
        'removed',
      ]),
    )
    .addOption(new Option('--in-place', 'the same as --root removed').conflicts('root'))
    .addOption(
      new Option(
        '--turning <place>',
        'whether turning goes with the root or stays in the hips (default: root for --root node)',
      ).choices(ROOT_PARTS),
    )
    .addOption(
      new Option('--height <place>', 'likewise for jumps and climbs (default: hips)').choices(
        ROOT_PARTS,
      ),
    )
    .option('--recentre', 'start over the origin')
    .option('--physics', 'bake hair and cloth, even where players simulate their own')
    .option('--no-physics', 'leave hair and cloth unsimulated')
    .option('--no-face', 'leave out morphs and gaze')
    .option('--animation-only', 'GLB, glTF and FBX: leave the meshes out')
    .option('--clip-files', 'FBX: write the character, and NAME@CLIP.fbx for each clip')
    .option('--no-clip-files', 'FBX: write one file, whatever the preset')
    .option('--compress', 'GLB: use meshopt compression')
    .addOption(
      new Option('--legs <how>', 'VMD and VPD: how legs are keyed (default: ik)').choices([
        'ik',
        'rotations',
      ]),
    )
    .option('--parts', 'VMD: write numbered files if there are more keys than MMD loads (default)')
    .option('--no-parts', 'VMD: write one file, however many keys it has')
    .option('--title <text>', 'the title for the credits')
    .option('--author <name>', 'an author for the credits; may be repeated', collect)
    .option('--terms <text>', 'the terms of use for the credits');
}

const FORMAT_FLAGS = ['compress', 'legs', 'parts', 'clipFiles'] as const;

/** Reports options that do not apply to the format as a usage error. */
function checkFlags(command: Command, format: ExportFormat, flags: ExportFlags): void {
  const { options, physics } = EXPORT_FORMATS[format];
  const inapplicable =
    flags.physics && physics === 'never'
      ? 'physics'
      : FORMAT_FLAGS.find((flag) => flags[flag] && !options.includes(flag));
  const flag = command.options.find((option) => option.attributeName() === inapplicable);
  if (flag) command.error(`error: ${flag.long} does not apply to .${format} files.`);
  const wanted = flags.preset ? PRESETS[flags.preset].format : format;
  if (wanted !== format) command.error(`error: --preset ${flags.preset} writes .${wanted} files.`);
  checkOrder(command, flags);
}

function checkOrder(
  command: Command,
  { start = 0, end = Infinity }: Pick<ExportFlags, 'start' | 'end'>,
): void {
  if (end < start) command.error('error: --end must not be before --start.');
}

function isMotion(flags: BakeFlags | MediaFlags): flags is BakeFlags {
  return !('camera' in flags) && flags.output.format !== 'wav';
}

function checkMediaFlags(command: Command, flags: MediaFlags): void {
  const { camera, output, range = [] } = flags;
  if (camera && output.format !== 'vmd') command.error('error: --camera writes a .vmd file.');
  const inapplicable = command.options.find(
    (option) =>
      command.getOptionValueSource(option.attributeName()) === 'cli' &&
      !['output', 'camera', 'start', 'end', 'range'].includes(option.attributeName()),
  );
  if (inapplicable)
    command.error(`error: ${inapplicable.long} does not apply to a sound or a camera.`);
  if (range.length > 1) command.error('error: a sound or a camera takes one --range.');
  checkOrder(command, flags);
}

function parseOutput(path: string): MediaFlags['output'] {
  const format = /\.wav$/i.test(path) ? 'wav' : exportFormatOf(path);
  if (!format) throw new InvalidArgumentError(`Its extension must be one of ${EXTENSIONS}, .wav.`);
  return { path, format };
}

function parseFileName(word: string): string {
  if (/^[^/\\]+$/.test(word)) return exportFormatOf(word) ? stem(word) : word;
  throw new InvalidArgumentError('Expected a name, without a folder.');
}

function parseExtension(word: string): ExportFormat {
  const format = exportFormatOf(`.${word}`);
  if (!format) throw new InvalidArgumentError(`Expected one of ${EXTENSIONS}.`);
  return format;
}
