import { InputError } from '../../base/problem';
import { text } from '../../base/text';
import { formatOfName } from '../../formats/table';
import { type Actor, CENTRE } from './actor';
import type { Company, Role } from './company';
import type { Jump } from './kag';
import { addressOf, type Parameters, type TagName } from './parameters';
import type { MotionCommand } from './performer';
import { FOV_DEGREES, type Framing, frameCast, frameStage } from './shots';

/** What a tag works on. */
export interface TagContext {
  company: Company;
  /** The game's width over its height. */
  aspect: number;
  jumpFromHere(label: string): Jump;
}

/** What the scenario waits for after a tag. */
export interface Wait {
  isOver(): boolean;
  /** Brings it to its end at once, in skip mode. */
  skip(): void;
}

type Handler<Name extends TagName> = (
  parameters: Parameters<Name>,
  context: TagContext,
) => Promise<Wait | undefined>;

/** docs/tyranoscript.md describes each tag. */
export const TAGS: { [Name in TagName]: Handler<Name> } = {
  async kasane_show(parameters, { company }) {
    const { name, storage, time, scenery: hasScenery } = parameters;
    const known = company.present.find(({ billing }) => billing.name === name);
    const address = storage === undefined ? known?.billing.address : addressOf(storage, parameters);
    if (address === undefined)
      throw new InputError(
        'bad-parameter',
        text`storage is required, since "${name}" is not on stage.`,
      );
    const { x, y, z, heading, scale } = parameters;
    const before = known?.place.goal ?? CENTRE;
    const place = [x, y, z, heading, scale].map((value, i) => value ?? before[i]);

    if (known?.billing.address === address) {
      await startIdle(company, known, parameters, time);
      known.place.moveTo(place, time);
    } else {
      const prepare = (actor: Actor): Promise<void> => startIdle(company, actor, parameters, 0);
      await company.enter({ name, address, hasScenery }, place, time, prepare);
    }
    const actor = company.actor(name);
    return waitForGlide(company, parameters, () => actor.place.isMoving || actor.opacity.isMoving);
  },

  async kasane_hide(parameters, { company }) {
    const actors = parameters.name?.map((name) => company.actor(name)) ?? company.present;
    for (const { opacity } of actors) opacity.moveTo([0], parameters.time);
    return waitForGlide(company, parameters, () => actors.some(({ opacity }) => opacity.isMoving));
  },

  async kasane_motion(parameters, { company, jumpFromHere }) {
    const { name, storage, motion, list, notlist, loop, clamp, fadein, physics, target } =
      parameters;
    const jump = target === undefined ? undefined : jumpFromHere(target);
    const mask = list || notlist ? { list, notlist } : undefined;
    try {
      const roles = company.roles(name);
      if (storage === undefined && motion === undefined)
        throw new InputError('bad-parameter', text`storage or motion is required.`);
      const loaded =
        storage === undefined
          ? undefined
          : await company.repertoire.load(addressOf(storage, parameters), motion);
      const settings = { mask, loop, clamp, fadeSeconds: fadein, physics, jump };
      await playAll(company, roles, (role) => ({
        kind: 'motion',
        motion: loaded ?? company.motionNamed(role, motion ?? ''),
        ...settings,
      }));
    } catch (error) {
      // The scenario may be about to stop at [s], with only this to move it on.
      company.jump = jump ?? company.jump;
      throw error;
    }
    return undefined;
  },

  async kasane_face({ name, face, weight, time }, { company }) {
    const morphs = Object.fromEntries(face.map((morph) => [morph, weight]));
    for (const { performer } of company.roles(name))
      performer.obey({ kind: 'face', morphs, fadeSeconds: time });
    return undefined;
  },

  async kasane_event({ name, event, layer }, { company }) {
    const roles = company.roles(name);
    // In a project of several characters, a cue may be only one's.
    const cued = roles.filter(({ performer }) => performer.hasCue(event, layer));
    for (const { performer } of cued.length > 0 ? cued : roles)
      performer.obey({ kind: 'event', event, layer });
    return undefined;
  },

  async kasane_camera(parameters, context) {
    const { name, shot, pos, lookat, fov, project, time } = parameters;
    const { company } = context;
    const { camera } = company;
    if (project !== undefined) {
      if (company.actor(project).cameras.length === 0)
        throw new InputError('no-cameras', text`"${project}" has no camera strips.`);
      camera.through = project;
      return undefined;
    }
    const { position, target, fovDegrees } = framingFor(parameters, context);
    const framing = {
      position: pos ?? position,
      target: lookat ?? target,
      fovDegrees: fov ?? fovDegrees,
    };
    // A project's camera is left with a cut.
    camera.moveTo(framing, camera.through === undefined ? time : 0);
    camera.through = undefined;
    camera.isAutomatic = (name ?? shot ?? pos ?? lookat ?? fov) === undefined;
    return waitForGlide(company, parameters, () => camera.isMoving);
  },

  async kasane_wait({ name }, { company }) {
    const roles = company.roles(name);
    const busy = (): Role | undefined =>
      roles.find(
        ({ actor, performer }) => !actor.isLeaving && performer.instance.remainingSeconds > 1e-6,
      );
    return {
      isOver: () => !busy(),
      skip() {
        for (let role = busy(); role; role = busy())
          company.perform(role.actor, role.performer.instance.remainingSeconds);
      },
    };
  },
};

/** `idle` is a file if it has a motion's extension, and otherwise a name. */
async function startIdle(
  company: Company,
  actor: Actor,
  { idle, ...folders }: Parameters<'kasane_show'>,
  fadeSeconds: number,
): Promise<void> {
  if (idle === undefined) return;
  const isFile = idle.includes('.') && formatOfName(idle) !== undefined;
  const loaded = isFile ? await company.repertoire.load(addressOf(idle, folders)) : undefined;
  const roles = actor.performers.map((performer) => ({ actor, performer }));
  await playAll(company, roles, (role) => {
    const motion = loaded ?? company.motionNamed(role, idle);
    return { kind: 'motion', motion, loop: -1, clamp: false, fadeSeconds, physics: true };
  });
}

/** The shot that `pos`, `lookat` and `fov` then adjust. */
function framingFor(
  { name, shot, pos, lookat, fov }: Parameters<'kasane_camera'>,
  { company, aspect }: TagContext,
): Framing {
  const cast = company.roles(name).map(({ performer }) => performer.instance);
  if ((name ?? shot) && cast.length > 0)
    return frameCast(cast, shot ?? 'full', fov ?? FOV_DEGREES, aspect);
  return (pos ?? lookat ?? fov) ? company.camera.goal : frameStage(cast);
}

/** All is read before any starts, so that they start together or not at all. */
async function playAll(
  company: Company,
  roles: readonly Role[],
  commandFor: (role: Role) => MotionCommand,
): Promise<void> {
  const commands = roles.map(commandFor);
  for (const [i, role] of roles.entries()) await company.rehearse(role, commands[i]);
  for (const [i, { performer }] of roles.entries()) performer.obey(commands[i]);
}

function waitForGlide(
  company: Company,
  { wait, time }: { wait: boolean; time: number },
  isMoving: () => boolean,
): Wait | undefined {
  return wait ? { isOver: () => !isMoving(), skip: () => company.glide(time) } : undefined;
}
