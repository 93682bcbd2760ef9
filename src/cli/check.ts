import { describeFinding, FIX_LABELS, type Finding } from '../analyze/quality/finding';
import { render } from '../base/text';
import { checkCharacter } from '../runtime/check';
import { loadCharacter } from '../runtime/load';
import { withProject } from './project';
import { printJson, printLines, printWarnings } from './terminal';

/** Prints what the editor's quality lane shows. Findings are not errors, so it exits with 0. */
export function check(
  path: string,
  options: { character?: string; json?: boolean },
): Promise<void> {
  return withProject(path, options.character, async ({ library, project, character }) => {
    const loaded = await loadCharacter(library, project, character, 0);
    const { evaluator, durationSeconds, warnings } = loaded;
    printWarnings(warnings);
    const findings = await checkCharacter(library, project, character, evaluator, durationSeconds);
    if (options.json) printJson({ findings: findings.map(asJson) });
    else if (findings.length > 0) printLines([...findings.map(asLine), ...fittingHint(findings)]);
    else
      printLines(['No foot slide, body slide, floor penetration, overlap, lost contact or pops.']);
  });
}

function asJson(finding: Finding): object {
  const { fix, ...facts } = finding;
  return { ...facts, message: render(describeFinding(finding)), fix: fix?.kind ?? null };
}

function asLine(finding: Finding): string {
  const { start, end, kind, fix } = finding;
  const when = `${start.toFixed(2)}–${end.toFixed(2)} s`.padStart(15);
  const advice = fix ? ` Try "${render(FIX_LABELS[fix.kind])}".` : '';
  return `${when}  ${kind.padEnd(11)}  ${render(describeFinding(finding))}${advice}`;
}

function fittingHint(findings: readonly Finding[]): string[] {
  if (!findings.some(({ fix }) => fix?.kind === 'fit')) return [];
  const how =
    'set its "fitBody" to true, or "kasane" to 2 to fit every strip of a format 1 project';
  return ['', `To fit a strip to the body, ${how}.`];
}
