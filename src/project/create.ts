import {
  type Character,
  characterSchema,
  FORMAT_VERSION,
  type Id,
  type Layer,
  type Look,
  layerSchema,
  lookSchema,
  type Pin,
  type Project,
  pinSchema,
  projectSchema,
  type Strip,
  stripSchema,
} from './schema';

const STRIP_DEFAULTS = stripSchema.parse({});
const LAYER_DEFAULTS = layerSchema.parse({});

/** An id that is unused in `project`, as are all larger ones. */
export function nextId(project: Project): Id {
  let last = 0;
  for (const layer of project.characters.flatMap(({ layers }) => layers)) {
    const parts = [layer, ...layer.strips, ...layer.cues, ...layer.events];
    last = parts.reduce((most, { id }) => Math.max(most, id), last);
  }
  return last + 1;
}

/** Copies of layers and their contents, with ids numbered from `firstId`. */
export function withNewIds(layers: Layer[], firstId: number): Layer[] {
  let id = firstId;
  const renew = <T>(part: T): T => ({ ...part, id: id++ });
  return layers.map((layer) => ({
    ...renew(layer),
    strips: layer.strips.map(renew),
    cues: layer.cues.map(renew),
    events: layer.events.map(renew),
  }));
}

export function createStrip(id: Id, settings: Partial<Strip> = {}): Strip {
  return { ...STRIP_DEFAULTS, ...settings, id };
}

export function createLayer(id: Id, settings: Partial<Layer> = {}): Layer {
  return { ...LAYER_DEFAULTS, strips: [], cues: [], events: [], ...settings, id };
}

export function createPin(bone: Pin['bone'], settings: Partial<Pin> = {}): Pin {
  const { to: _, ...defaults } = pinSchema.parse({ bone });
  return { ...defaults, ...settings };
}

export function createLook(at: Look['at'], settings: Partial<Look> = {}): Look {
  return { ...lookSchema.parse({ at: 'camera' }), at, ...settings };
}

export function createCharacter(model: string, settings: Partial<Character> = {}): Character {
  return { ...characterSchema.parse({ model }), layers: [], pins: [], looks: [], ...settings };
}

/** A project with one character, who has one empty layer. */
export function createProject(model: string, layerName = 'Base'): Project {
  return {
    ...projectSchema.parse({ kasane: FORMAT_VERSION, characters: [{ model }] }),
    files: { [model]: {} },
    characters: [createCharacter(model, { layers: [createLayer(1, { name: layerName })] })],
  };
}
