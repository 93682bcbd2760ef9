import { baseName } from '../src/base/paths';
import { type Errors, MODELS, MOTIONS, measure } from '../src/testing/matrix';

/** Prints the worst errors of each motion, then of each model, for docs/performance.md. */

const byMotion = new Map<string, Errors[]>();
const byModel = new Map(MODELS.map((model): [string, Errors[]] => [model, []]));
for (const [file, clip] of MOTIONS) {
  const row: Errors[] = [];
  for (const [model, column] of byModel) {
    const errors = await measure(model, file, clip);
    row.push(errors);
    column.push(errors);
  }
  byMotion.set(clip ? `${file}#${clip}` : file, row);
}

for (const [title, table] of Object.entries({ Motion: byMotion, Character: byModel })) {
  console.log(`\n| ${title} | Limbs | Trunk | Foot | Travel |\n|---|---|---|---|---|`);
  for (const [path, all] of table) {
    const worst = (key: keyof Errors, scale = 1): string =>
      (scale * Math.max(...all.map((errors) => errors[key]))).toFixed(1);
    const cells = [`${worst('limbs')}°`, `${worst('trunk')}°`];
    cells.push(`${worst('foot', 100)}%`, `${worst('travel', 100)}%`);
    console.log(`| \`${baseName(path)}\` | ${cells.join(' | ')} |`);
  }
}
