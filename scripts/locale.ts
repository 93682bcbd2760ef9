/** Lists what the Japanese catalog lacks or no longer needs. With --all, lists every message. */
import { AREAS, JAPANESE } from '../src/editor/locale/ja';
import { audit } from './locale/audit';
import { editorKeys } from './locale/keys';

const places = editorKeys();
const keys = [...places.keys()];
const faults: [string, string[]][] = Object.entries(audit(keys, AREAS));

function list(heading: string, listed: readonly string[]): void {
  if (listed.length > 0) console.log(`${heading} (${listed.length})`);
  let lastPlace: string | undefined;
  for (const key of listed) {
    const place = places.get(key)?.[0];
    if (place && place !== lastPlace) console.log(place);
    lastPlace = place;
    // As a line of a catalog file, ready to paste.
    console.log(`  ${JSON.stringify(key)}: ${JSON.stringify(JAPANESE[key] ?? '')},`);
  }
}

if (process.argv.includes('--all')) list('all', keys);
for (const [heading, listed] of faults) list(heading, listed);
if (faults.some(([, listed]) => listed.length > 0)) process.exitCode = 1;
else console.log(`All ${keys.length} sentences are translated.`);
