import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError, messageOf } from '../base/problem';
import { parseFps, parsePort, parseTimes } from './arguments';
import { addBakeCommand, addConvertCommand, addStitchCommand } from './export-commands';
import { printNote } from './terminal';

const BAD_INPUT = 1;
const BAD_USAGE = 2;

/**
 * Runs the command line, and returns the exit status of any error that stopped it, or 0. A command
 * that continues after an error sets `process.exitCode` itself. Commands are loaded on demand.
 */
export async function runCommandLine(words: readonly string[]): Promise<number> {
  try {
    await createProgram().parseAsync(withDefaultCommand(words), { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
    const cause = messageOf(error);
    printNote(
      error instanceof InputError
        ? `error: ${cause}`
        : `error: Kasane failed unexpectedly (${cause}).`,
    );
    return BAD_INPUT;
  }
}

/** Commander's own default command would treat a misspelt command as an argument of `open`. */
function withDefaultCommand(words: readonly string[]): readonly string[] {
  return words.length === 0 || /^--(port|no-browser)/.test(words[0]) ? ['open', ...words] : words;
}

function createProgram(): Command {
  const program = new Command('kasane')
    .description('Layer, mask and blend motions of any format, and export one clip.')
    .version(version)
    // A shell wildcard can put any file name into a usage error, so it is escaped too.
    .configureOutput({ outputError: (message) => message.trimEnd().split('\n').forEach(printNote) })
    .exitOverride();

  program
    .command('open')
    .description('serve the editor on this computer (the default)')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort)
    .option('--no-browser', 'print the address without opening it')
    .action(async (options) => (await import('./open')).open(options));

  program
    .command('inspect')
    .description('list the bones, morphs and clips of a model or motion')
    .argument('<file>')
    .option('--json', 'print JSON')
    .action(async (file, options) => (await import('./inspect')).inspect(file, options));

  projectCommand(program, 'pose')
    .description('print every bone and morph at some times, as JSON')
    .requiredOption('--time <seconds>', 'one time, or several with commas between', parseTimes)
    .option('--no-physics', 'leave hair and cloth unsimulated')
    .action(async (path, options) => (await import('./pose')).pose(path, options));

  projectCommand(program, 'check')
    .description('list slides, floor penetration, overlaps, lost contacts and pops')
    .option('--json', 'print JSON')
    .action(async (path, options) => (await import('./check')).check(path, options));

  program
    .command('lipsync')
    .description('print a face strip of the five vowels for a voice, as JSON')
    .argument('<wav>')
    .option('--fps <rate>', 'the frames that its keys fall on', parseFps, 30)
    .action(async (path, options) => (await import('./lip-sync')).printLipSync(path, options));

  addBakeCommand(program);
  addConvertCommand(program);
  addStitchCommand(program);

  return program;
}

function projectCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<project>', 'a .kasane.json file or a .kasane archive')
    .option('--character <name>', 'which character (default: the first)');
}
