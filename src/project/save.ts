import {
  createCharacter,
  createLayer,
  createLook,
  createPin,
  createProject,
  createStrip,
} from './create';
import {
  FORMAT_VERSION,
  type Project,
  type ProjectFile,
  type StageSettings,
  scenerySchema,
} from './schema';

/** A project as it is written: without ids, and without keys that are at their defaults. */
export function saveProject(project: Project): ProjectFile {
  const strip = createStrip(0);
  const layer = createLayer(0);
  const characters = project.characters.map(({ layers, pins, looks, ...character }) => ({
    ...changed(character, createCharacter(character.model)),
    model: character.model,
    ...(pins.length > 0 && {
      pins: pins.map((pin) => ({ bone: pin.bone, ...changed(pin, createPin(pin.bone)) })),
    }),
    ...(looks.length > 0 && {
      looks: looks.map((look) => ({ at: look.at, ...changed(look, createLook(look.at)) })),
    }),
    layers: layers.map(({ strips, cues, events, ...own }) => ({
      ...changed(own, layer),
      strips: strips.map((each) => changed(each, strip)),
      ...(cues.length > 0 && {
        cues: cues.map((cue) => ({ event: cue.event, ...changed(cue, strip) })),
      }),
      ...(events.length > 0 && { events: events.map(({ time, event }) => ({ time, event })) }),
    })),
  }));
  const blank = { ...createProject(project.characters[0].model), files: {} };
  const own = changed({ ...project, characters: [] }, blank);
  return {
    kasane: FORMAT_VERSION,
    ...own,
    ...(own.stage && { stage: saveStage(own.stage, blank.stage) }),
    characters,
  };
}

function saveStage(stage: StageSettings, blank: StageSettings): ProjectFile['stage'] {
  const { scenery, light, ...rest } = changed(stage, blank);
  return {
    ...(scenery && {
      scenery: scenery.map(({ model, ...piece }) => ({
        model,
        ...changed(piece, scenerySchema.parse({ model })),
      })),
    }),
    ...rest,
    ...(light && { light: changed(light, blank.light) }),
  };
}

/** The text of a `.kasane.json` file. */
export function projectJson(project: Project): string {
  return `${JSON.stringify(saveProject(project), null, 2)}\n`;
}

function changed<T extends object>(value: T, defaults: object): Partial<Omit<T, 'id'>> {
  const entries = Object.entries(value).filter(
    ([key, own]) =>
      key !== 'id' && JSON.stringify(own) !== JSON.stringify(Reflect.get(defaults, key)),
  );
  return Object.fromEntries(entries) as Partial<Omit<T, 'id'>>;
}
