import { FORMATS } from '../formats/table';
import { morphNames } from '../rig/morphs';
import { listBones } from '../rig/rig';
import { createLibrary } from '../runtime/library';
import { folderHost, readInput } from './files';
import { printJson, printLines, printWarnings } from './terminal';

export async function inspect(path: string, options: { json?: boolean }): Promise<void> {
  const folder = folderHost('.');
  const library = createLibrary({
    ...folder,
    readFile: (file) => (file === path ? readInput(path) : folder.readFile(file)),
  });
  const { format, rig, clips, warnings } = (await library.load(path)).summary;
  const bones = listBones(rig).map(({ number, name, parent, role }) => ({
    number,
    name,
    parent,
    role,
  }));
  const morphs = morphNames(rig);
  if (options.json) {
    printJson({
      format,
      bones,
      morphs,
      clips: clips.map(({ name, durationSeconds }) => ({ name, duration: durationSeconds })),
      warnings: warnings.map(({ code, message }) => ({ code, message })),
    });
    return;
  }

  const depths = new Map([[0, 0]]);
  const depthOf = (number: number): number => {
    const depth = depths.get(number) ?? depthOf(bones[number - 1].parent) + 1;
    depths.set(number, depth);
    return depth;
  };
  printLines([
    `${path}: ${FORMATS[format].label}`,
    '',
    `Bones: ${bones.length}`,
    ...bones.map(({ number, name, role }) => {
      const indent = ' '.repeat(Math.min(depthOf(number), 40));
      return `${String(number).padStart(5)}${indent}${name || '(no name)'}${role ? `  [${role}]` : ''}`;
    }),
    '',
    `Morphs: ${morphs.length}`,
    ...morphs.map((name) => `  ${name}`),
    '',
    `Clips: ${clips.length}`,
    ...clips.map(
      ({ name, durationSeconds, isPose }) =>
        `  ${name}  ${isPose ? 'pose' : `${durationSeconds.toFixed(3)} s`}`,
    ),
  ]);
  printWarnings(warnings);
}
