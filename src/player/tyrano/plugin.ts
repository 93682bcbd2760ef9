import { describe, messageOf } from '../../base/problem';
import { FrameLoop } from '../frame-loop';
import type { Actor } from './actor';
import { Company, type SavedCompany } from './company';
import { isAtRest, jumpFromHere, jumpTo, type Kag, setWaiting } from './kag';
import { readParameters, type TagName } from './parameters';
import type { MotionFiles } from './repertoire';
import { Screen } from './screen';
import { TAGS, type Wait } from './tags';

const SLOW_FRAME_MILLISECONDS = 50;
const AUTHOR_MISTAKES = new Set(['missing-texture', 'mask-unmatched']);

/** Joins the tags to the engine: it holds the scenario while one works, and saves and loads with the game. */
export class Plugin {
  private readonly files: MotionFiles = new Map();
  private readonly warned = new Set<string>();
  private readonly frames = new FrameLoop((elapsed) => this.step(elapsed));
  private readonly screen: Screen;
  private readonly aspect: number;
  private company: Company;
  /** Tags wait for a load to bring the cast back. */
  private restored: Promise<void> = Promise.resolve();
  /** Whether a tag or a load is reading files. */
  private isWorking = false;
  private waiting?: Wait;
  private drawMilliseconds = 0;

  constructor(private readonly kag: Kag) {
    const [width, height] = [Number(kag.config.scWidth), Number(kag.config.scHeight)];
    this.screen = new Screen(width, height);
    this.aspect = width / height;
    this.company = this.createCompany();
    for (const name of Object.keys(TAGS) as TagName[])
      kag.ftag.master_tag[name] = { kag, pm: {}, start: (given) => void this.run(name, given) };
    kag.on('snapsave-start', () => {
      this.noticeRemoval();
      kag.stat.kasane = this.company.save();
    });
    kag.on('load-start', () => this.replaceCompany());
    kag.on('load-beforemaking', () => this.load(kag.stat.kasane as SavedCompany | undefined));
  }

  private async run<Name extends TagName>(
    name: Name,
    given: Record<string, unknown>,
  ): Promise<void> {
    const { kag, company, aspect } = this;
    setWaiting(kag, true);
    await this.restored;
    if (company !== this.company) return;
    this.noticeRemoval();
    this.isWorking = true;
    const start = performance.now();
    let wait: Wait | undefined;
    try {
      const context = {
        company,
        aspect,
        jumpFromHere: (label: string) => jumpFromHere(kag, label),
      };
      wait = await TAGS[name](readParameters(name, given), context);
    } catch (error) {
      if (company === this.company) this.report(`[${name}]`, error);
      // The scenario may be about to stop at [s], with only its target to move it on.
      if (name === 'kasane_motion' && typeof given.target === 'string' && given.target !== '')
        company.jump ??= jumpFromHere(kag, given.target);
    }
    // The game was loaded meanwhile, and is somewhere else.
    if (company !== this.company) return;
    this.isWorking = false;
    this.reportWarnings(`[${name}]`);
    // Time spent reading or binding is not taken off the start of a fade or a motion.
    if (performance.now() - start > SLOW_FRAME_MILLISECONDS) this.frames.restart();
    else this.frames.wake();
    if (kag.stat.is_skip) wait?.skip();
    if (wait && !wait.isOver()) this.waiting = wait;
    else this.proceed(name === 'kasane_wait');
  }

  private step(elapsedSeconds: number): boolean {
    const { kag, company, waiting } = this;
    this.noticeRemoval();
    company.advance(elapsedSeconds);
    if (kag.stat.is_skip) waiting?.skip();
    this.draw();
    // [wait_cancel] has moved the scenario on already.
    if (waiting && !kag.stat.is_wait) this.waiting = undefined;
    else if (waiting?.isOver() || (waiting && company.jump)) this.proceed(true);
    else if (company.jump && !this.isWorking && isAtRest(kag)) this.proceed(true);
    return company.actors.length > 0 || company.camera.isMoving || company.jump !== undefined;
  }

  /** Reading a model takes many turns of the event loop, so slow frames give way to it. */
  private draw(): void {
    if (this.isWorking && this.drawMilliseconds > SLOW_FRAME_MILLISECONDS) return;
    const start = performance.now();
    this.screen.draw(this.company.actors, this.company.camera);
    this.drawMilliseconds = performance.now() - start;
  }

  /** Ends the scenario's wait. With `mayJump`, a motion that has ended sends it to its label. */
  private proceed(mayJump: boolean): void {
    const { kag, company } = this;
    const { jump } = company;
    this.waiting = undefined;
    if (jump && mayJump) {
      company.jump = undefined;
      jumpTo(kag, jump);
    } else {
      setWaiting(kag, false);
      kag.ftag.nextOrder();
    }
  }

  private load(saved: SavedCompany | undefined): void {
    const company = this.replaceCompany(saved);
    this.isWorking = true;
    const report = (error: unknown): void => {
      if (company === this.company) this.report('Kasane could not restore the save:', error);
    };
    this.restored = company.restore(report).then(() => {
      if (company !== this.company) return;
      this.isWorking = false;
      this.frames.restart();
    });
  }

  private replaceCompany(saved?: SavedCompany): Company {
    this.company.dispose();
    this.company = this.createCompany(saved);
    this.waiting = undefined;
    this.isWorking = false;
    this.restored = Promise.resolve();
    this.frames.restart();
    return this.company;
  }

  private createCompany(saved?: SavedCompany): Company {
    const onEnter = (actor: Actor): void => {
      this.screen.mount();
      this.screen.light(actor);
    };
    return new Company(this.files, onEnter, saved);
  }

  /** A screen such as the game's config empties every layer, and that clears the stage too. */
  private noticeRemoval(): void {
    if (!this.screen.isMounted && this.company.actors.length > 0) this.company.clear();
  }

  /** Each is given once. Those that the author can mend are shown together, as one error. */
  private reportWarnings(source: string): void {
    const mistakes: string[] = [];
    for (const warning of this.company
      .roles()
      .flatMap(({ performer }) => performer.instance.warnings)) {
      const message = describe(warning);
      if (this.warned.has(message)) continue;
      this.warned.add(message);
      if (AUTHOR_MISTAKES.has(warning.code)) mistakes.push(message);
      else console.warn(`${source} ${message}`);
    }
    if (mistakes.length > 0) this.report(source, mistakes.join('\n'));
  }

  private report(source: string, error: unknown): void {
    const message = `${source} ${messageOf(error)}`;
    console.error(message);
    this.kag.error(message);
  }
}
