import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '../src/base/problem';
import { folderHost } from '../src/cli/files';
import { createCharacter, createLayer, createProject, createStrip } from '../src/project/create';
import { readProject } from '../src/project/restore';
import { maskWeights } from '../src/rig/mask';
import { createPose } from '../src/rig/pose';
import { createLibrary } from '../src/runtime/library';
import { type LoadedCharacter, loadCharacter } from '../src/runtime/load';
import { drawSheet } from './contact-sheet/draw';
import type { SheetModel } from './contact-sheet/page';
import { parseView } from './contact-sheet/view';

/** Draws models × motions × times × views to one PNG, through the real runtime and stage. */

interface Options {
  output: string;
  motion?: string[];
  time: string;
  view: string;
  size: string;
  columns?: string;
  mask?: string;
  skeleton?: boolean;
  bones?: boolean;
}

const command = new Command('tsx scripts/contact-sheet.ts')
  .argument('<files...>', 'models, or .kasane.json projects')
  .requiredOption('-o, --output <png>', 'the picture to write')
  .option('-m, --motion <files...>', 'FILE, FILE#CLIP, or #CLIP of the model; by default, rest')
  .option('-t, --time <list>', 'seconds, or shares of the length such as 25%', '50%')
  .option(
    '-v, --view <list>',
    'threeQuarter, front, side, back, top or degrees; ROLE:VIEW is a close-up, as in head:front',
    'threeQuarter',
  )
  .option('--size <pixels>', 'the side of a cell', '320')
  .option('--columns <count>', 'by default, a row for each model and motion')
  .option('--mask <list>', 'tint these bones and all below them')
  .option('--skeleton', 'draw the bones over the model')
  .option('--bones', 'draw the bones alone')
  .parse();
const options = command.opts<Options>();
const library = createLibrary(folderHost('.'));

async function load(file: string, motion: string | undefined): Promise<LoadedCharacter> {
  if (file.endsWith('.kasane.json')) {
    const project = readProject(readFileSync(file), file);
    return loadCharacter(createLibrary(folderHost(dirname(file))), project);
  }
  const [path, clip] = motion?.split('#') ?? [];
  const strip = createStrip(2, { file: path ? resolve(path) : undefined, clip, clamp: true });
  const layers = motion === undefined ? [] : [createLayer(1, { strips: [strip] })];
  const characters = [createCharacter(resolve(file), { layers })];
  return loadCharacter(library, { ...createProject(resolve(file)), characters });
}

function cellsOf(
  { evaluator, durationSeconds }: LoadedCharacter,
  title: string,
): SheetModel['cells'] {
  return options.time.split(',').flatMap((written) => {
    const time = Number.parseFloat(written) * (written.endsWith('%') ? durationSeconds / 100 : 1);
    if (!Number.isFinite(time)) command.error(`"${written}" is not a time.`);
    const pose = createPose(evaluator.rig);
    evaluator.poseAt(pose, time);
    const label = `${title} · ${time.toFixed(2)} s`;
    return options.view
      .split(',')
      .map((view) => ({ label, pose: pose.values, view: parseView(view) }));
  });
}

/** A motion that cannot be played is reported and left out, and the rest are still drawn. */
async function sheetModelOf(file: string): Promise<SheetModel[]> {
  const cells: SheetModel['cells'] = [];
  let character: LoadedCharacter | undefined;
  for (const motion of options.motion ?? [undefined]) {
    try {
      character = await load(file, motion);
      cells.push(
        ...cellsOf(
          character,
          [file, motion ?? []]
            .flat()
            .map((name) => basename(name))
            .join(' · '),
        ),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(error.message);
    }
  }
  if (!character) return [];
  const { rig, surface } = character.model;
  const list = options.mask?.split(',');
  const tint = list ? [...maskWeights(rig, { list }).nodes] : null;
  const skeleton = options.skeleton ?? false;
  return [{ rig, surface: options.bones ? undefined : surface, skeleton, tint, cells }];
}

const models: SheetModel[] = [];
for (const file of command.args) models.push(...(await sheetModelOf(file)));
const cells = models.reduce((sum, model) => sum + model.cells.length, 0);
if (cells === 0) command.error('There is nothing to draw.');
const inRow = options.time.split(',').length * options.view.split(',').length;
const columns = Number(options.columns ?? (inRow > 1 ? inRow : Math.ceil(Math.sqrt(cells))));
const png = await drawSheet(models, { cells, columns, cellPixels: Number(options.size) });
writeFileSync(options.output, png);
