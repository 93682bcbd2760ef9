import { describe, expect, it } from 'vitest';
import { createProject } from '../../../project/create';
import type { Project } from '../../../project/schema';
import { createNode, createRig } from '../../../rig/rig';
import type { AdmittedFile } from '../../../workers/engine';
import { PLACEHOLDER_MODEL } from '../../state/edits/files';
import { arrange } from './arrange';

function file(path: string, mesh: 'body' | 'stray' | 'none', ...clips: string[]): AdmittedFile {
  const rig = createRig([createNode('Hips', -1)], { roles: { hips: 0 } });
  const summary: AdmittedFile['summary'] = {
    path,
    format: 'fbx',
    rig,
    hasMesh: mesh !== 'none',
    clips: clips.map((name) => ({
      name,
      fileName: name,
      durationSeconds: 2,
      isPose: false,
      fps: 30,
      calibrationSeconds: 0,
      movesBody: name !== 'lips',
      travels: false,
      isCycle: false,
    })),
    uses: [],
    missing: [],
    warnings: [],
  };
  return { summary, hasBody: mesh === 'body' };
}

function outline({ characters: [{ model, layers }] }: Project): (string | undefined)[] {
  return [model, ...layers.flatMap(({ strips }) => strips.map(({ clip }) => clip))];
}

const blank = createProject(PLACEHOLDER_MODEL);
const hero = file('hero.vrm', 'body');
const walk = file('walk.bvh', 'none', 'walk');
const library = file('library.glb', 'body', 'A_TPose', 'Idle', 'Jog');

describe('arrange', () => {
  it('plays the first motion on the model, in whichever order they came', () => {
    expect(outline(arrange(blank, 0, [hero, walk]).project)).toEqual(['hero.vrm', 'walk']);
    expect(outline(arrange(blank, 0, [walk, hero]).project)).toEqual(['hero.vrm', 'walk']);
  });

  it('keeps the placeholder until a model comes, and then removes it', () => {
    const { project } = arrange(blank, 0, [walk]);
    expect(outline(project)).toEqual([PLACEHOLDER_MODEL, 'walk']);
    const recast = arrange(project, 0, [hero]).project;
    expect(outline(recast)).toEqual(['hero.vrm', 'walk']);
    expect(Object.keys(recast.files)).toEqual(['walk.bvh', 'hero.vrm']);
  });

  it('starts with the dance rather than its lip-sync, and never with a rest pose', () => {
    const lips = file('lips.vmd', 'none', 'lips');
    expect(outline(arrange(blank, 0, [lips, walk]).project)).toEqual([PLACEHOLDER_MODEL, 'walk']);
    expect(outline(arrange(blank, 0, [library]).project)).toEqual(['library.glb', 'Idle']);
  });

  it('only offers a later file that has both a mesh and clips', () => {
    const { project, offered } = arrange(arrange(blank, 0, [hero, walk]).project, 0, [library]);
    expect(outline(project)).toEqual(['hero.vrm', 'walk']);
    expect(project.files).toHaveProperty(['library.glb']);
    expect(offered).toBe('library.glb');
  });

  it('replaces the placeholder with a humanoid with clips of its own, even after a motion', () => {
    const { project } = arrange(arrange(blank, 0, [walk]).project, 0, [library]);
    expect(outline(project)).toEqual(['library.glb', 'walk']);
  });

  it('takes an animal for the character with its own motion, but not a stage with a dance', () => {
    const rigged = ({ summary, hasBody }: AdmittedFile, ...bones: string[]): AdmittedFile => ({
      summary: { ...summary, rig: createRig(bones.map((name) => createNode(name, -1))) },
      hasBody,
    });
    const dog = rigged(file('dog.pmx', 'body'), 'root', 'tail');
    const wag = rigged(file('wag.vmd', 'none', 'wag'), 'root', 'tail');
    expect(outline(arrange(blank, 0, [dog, wag]).project)).toEqual(['dog.pmx', 'wag']);
    const stage = rigged(file('stage.pmx', 'body'), 'root', 'curtain');
    expect(outline(arrange(blank, 0, [stage, walk]).project)).toEqual([PLACEHOLDER_MODEL, 'walk']);
  });

  it('does not take a motion with stray meshes for the character', () => {
    const run = file('run.fbx', 'stray', 'run');
    expect(outline(arrange(blank, 0, [run, library]).project)).toEqual(['library.glb', 'run']);
    expect(outline(arrange(blank, 0, [run]).project)).toEqual([PLACEHOLDER_MODEL, 'run']);
  });
});
