import { OVER_LIMIT_FILES } from '../../src/testing/over-limit';
import { useFile } from '../../src/testing/use-file';

/** How long each refusal takes. */

for (const [label, name, make] of OVER_LIMIT_FILES) {
  const bytes = make();
  const before = process.cpuUsage();
  const outcome = await useFile(name, bytes).then(
    () => 'accepted',
    (error: Error) => error.message,
  );
  const { user, system } = process.cpuUsage(before);
  console.log(`${((user + system) / 1e6).toFixed(2)} s of CPU  ${label}: ${outcome}`);
}
