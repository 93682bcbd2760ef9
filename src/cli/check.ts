import { describeFinding, FIX_LABELS, type Finding } from '../analyze/quality/finding';
import { measureQuality } from '../analyze/quality/measure';
import { render } from '../base/text';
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
    const findings = measureQuality(evaluator, durationSeconds);
    if (options.json) printJson({ findings: findings.map(asJson) });
    else if (findings.length > 0) printLines(findings.map(asLine));
    else printLines(['No foot slide, body slide, floor penetration or pops.']);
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
