import { basename } from 'node:path';
import {
  addedKink,
  type Figures,
  LOOPS,
  measureJoin,
  measureLoop,
  PAIRS,
  PMX,
  plainJoin,
  plantedJoin,
  smartJoin,
  VRM,
} from '../../src/testing/transitions';

/** Prints the tables under "Transitions" in docs/performance.md. */

const mm = (metres: number): string => (1000 * metres).toFixed(1);
const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

function header(...names: string[]): void {
  row(...names);
  row(...names.map(() => '---'));
}

function rigsFor(own: string): [string, string][] {
  return Object.entries({ own, VRM, PMX });
}

header(
  'Pair',
  'Rig',
  'Slide in the window, mm',
  'Slide anywhere, mm',
  'Sink, mm',
  'Acceleration, ×',
  'Speed error, %',
);
for (const pair of PAIRS) {
  for (const [rig, model] of rigsFor(pair.own)) {
    const plain = await plainJoin(model, pair);
    const all = await Promise.all(
      [plain, plantedJoin(plain, pair), await smartJoin(plain, pair)].map(measureJoin),
    );
    const cell = (show: (figures: Figures) => string): string =>
      `${show(all[0])} / ${show(all[1])} / **${show(all[2])}**`;
    row(
      rig === 'own' ? pair.name : '',
      rig,
      cell((figures) => mm(figures.windowSlideMetres)),
      cell((figures) => mm(figures.slideMetres)),
      cell((figures) => mm(figures.sinkMetres)),
      cell((figures) => figures.acceleration.toFixed(2)),
      cell((figures) => (100 * figures.speedError).toFixed(0)),
    );
  }
}

console.log();
header('Kink added to a knee, mm', 'own', 'VRM', 'PMX');
for (const pair of PAIRS) {
  const cells = rigsFor(pair.own).map(async ([, model]) => {
    const plain = await plainJoin(model, pair);
    const joins = [plantedJoin(plain, pair), await smartJoin(plain, pair)];
    const [planted, smart] = await Promise.all(joins.map(addedKink));
    return `${mm(planted)} / **${mm(smart)}**`;
  });
  row(pair.name, ...(await Promise.all(cells)));
}

console.log();
header('Clip', 'Rig', 'Looped as it is, mm', 'After Make loop, mm');
for (const file of LOOPS) {
  for (const [rig, model] of rigsFor(file)) {
    const { plain, made } = await measureLoop(model, file);
    const cells = [plain, made].map(
      ([before, across, after]) => `${mm(before)}, **${mm(across)}**, ${mm(after)}`,
    );
    row(rig === 'own' ? basename(file) : '', rig, ...cells);
  }
}
