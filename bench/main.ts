import { cpus } from 'node:os';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { type Comparison, type Result, runComparison } from './compare';
import { bvh } from './rows/bvh';
import { fit } from './rows/fit';
import { length } from './rows/length';
import { play, seek } from './rows/mixer';
import { resume } from './rows/resume';
import { retarget } from './rows/retarget';
import { strips } from './rows/strips';

interface Row {
  name: string;
  least?: number;
  most?: number;
  measure(seconds: number): Result | Promise<Result>;
}

/** Work that takes many milliseconds at a time needs a greater `share` of time to warm up. */
const compared =
  (create: () => Comparison | Promise<Comparison>, share = 1): Row['measure'] =>
  async (seconds) =>
    runComparison(await create(), share * seconds);

const babylon = (): Promise<typeof import('./rows/mmd')> => import('./rows/mmd');
const crowd = (fitBody: boolean) => async (): Promise<Comparison> =>
  (await import('./rows/crowd')).crowd(fitBody);

const QUICK: Row[] = [
  { name: 'play', least: 8, measure: compared(play) },
  { name: 'seek', least: 10, measure: compared(seek) },
  { name: 'mmd', least: 4, measure: compared(async () => (await babylon()).mmd()) },
  { name: 'bvh', least: 9, measure: compared(bvh, 3) },
  { name: 'retarget', least: 20, measure: compared(retarget, 5) },
  { name: 'strips', most: 1.5, measure: compared(strips) },
  { name: 'resume', least: 10, measure: (seconds) => resume(Math.round(seconds)) },
  { name: 'crowd', least: 4, measure: compared(crowd(false), 2) },
];
const ROWS: Row[] = [
  ...QUICK,
  { name: 'fit', most: 20, measure: compared(() => fit('motions/vmd/wavefile_v2.vmd'), 3) },
  { name: 'fit-bvh', most: 20, measure: compared(() => fit('motions/bvh/perfume_A_test.bvh'), 3) },
  { name: 'crowd-fit', measure: compared(crowd(true), 4) },
  { name: 'length', most: 11, measure: () => length() },
  {
    name: 'convert',
    least: 2.5,
    measure: async () => (await import('./rows/convert')).convert(program.args[0]),
  },
  { name: 'mmd-wasm', least: 2, measure: compared(async () => (await babylon()).mmdWasm(), 4) },
];

/** Programs that print a table about Kasane alone. */
const REPORTS = new Map(
  Object.entries(import.meta.glob('./reports/*.ts')).map(([path, run]) => [
    basename(path, '.ts'),
    run,
  ]),
);

const program = new Command('npm run bench --')
  .description('Runs Kasane and its peers side by side. docs/performance.md gives the method.')
  .option('--quick', 'only the first eight rows, briefly')
  .option('--json', 'print [{ "name", "ratio" }]')
  .addOption(new Option('--only <row...>', 'only these rows').choices(ROWS.map(({ name }) => name)))
  .addOption(new Option('--report <name>', 'print another table').choices([...REPORTS.keys()]))
  .option('--browser', 'measure the editor in Chromium')
  .argument('[word]', 'passed on to the report, or an FBX file for the convert row')
  .parse();
const options = program.opts<{ quick?: true; json?: true; only?: string[]; report?: string }>();

function describe({ name, least, most }: Row, { ratio, detail }: Result): string {
  const target = least ? `${least} or more` : most ? `${most} or less` : 'no target';
  const missed = ratio < (least ?? 0) || ratio > (most ?? Infinity) ? '  MISSED' : '';
  return `${name.padEnd(9)}${ratio.toFixed(2).padStart(7)}  ${target.padEnd(13)}${detail}${missed}`;
}

if (!options.json) console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
if (options.report) {
  await REPORTS.get(options.report)?.();
} else {
  const { only, quick, json } = options;
  const rows = only ? ROWS.filter(({ name }) => only.includes(name)) : quick ? QUICK : ROWS;
  const results = [];
  for (const row of rows) {
    const result = await row.measure(quick ? 1.2 : 3);
    results.push({ name: row.name, ratio: Number(result.ratio.toFixed(2)) });
    if (!json) console.log(describe(row, result));
  }
  if (json) console.log(JSON.stringify(results));
}
