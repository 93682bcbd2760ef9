// Makes a fresh clone ready to run: packages always, and with --test-tools the programs that the
// tests drive. It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';

/** @type {(command: string) => boolean} */
const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

/** @type {(path: string) => Record<string, { version?: string; optional?: boolean }>} */
const packagesIn = (path) =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};

/** @returns {boolean} */
function packagesAreCurrent() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || optional || installed[path]?.version === version,
  );
}

/** @type {(name: string) => boolean} */
function installDebianPackage(name) {
  if (!existsSync('/etc/debian_version')) return false;
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  return run(`${apt} update && ${apt} install -y ${name}`);
}

/** @type {(message: string) => never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

if (!packagesAreCurrent() && !run('npm ci --include=dev --ignore-scripts')) {
  fail('The packages could not be installed.');
}

if (process.argv.includes('--test-tools')) {
  const { findChromium } = await import('./chromium.mjs');
  // Debian's build comes first where there is one, as it also brings the libraries it needs.
  if (!findChromium()) installDebianPackage('chromium');
  if (!findChromium()) run('npx playwright install chromium');
  if (!findChromium())
    fail('No Chromium was found. Install one, or set KASANE_CHROMIUM to its path.');

  // The package ships Autodesk's FBX reader without its run bit.
  for (const system of ['Linux', 'Darwin'])
    chmodSync(`node_modules/fbx2gltf/bin/${system}/FBX2glTF`, 0o755);

  const hasAssimp = () => spawnSync('assimp', ['version']).status === 0;
  if (!hasAssimp()) installDebianPackage('assimp-utils');
  if (!hasAssimp()) fail('The tests read exports back with assimp. Put its command on PATH.');

  const hasEspeak = () => spawnSync('espeak-ng', ['--version']).status === 0;
  if (!hasEspeak()) installDebianPackage('espeak-ng');
  if (!hasEspeak()) fail('The lip-sync tests speak with espeak-ng. Put its command on PATH.');
}
