/** The part of TyranoScript's `TYRANO.kag` that the plugin uses. The names are the engine's. */
export interface Kag {
  config: { scWidth: string; scHeight: string };
  /** What a save holds. A load replaces the whole object. */
  stat: {
    current_scenario: string;
    map_label: Record<string, unknown>;
    stack: { macro: { storage: string }[] };
    is_skip: boolean;
    /** In a `[wait]`, during which the game cannot be saved. */
    is_wait: boolean;
    is_wait_auto: boolean;
    /** A tag is at work, or the scenario is at `[s]`. */
    is_stop: boolean;
    /** At `[s]` or in a `[wait]`: nothing but a jump moves the scenario on. */
    is_strong_stop: boolean;
    is_adding_text: boolean;
    kasane?: unknown;
  };
  tmp: { wait_id?: number | ''; sleep_game?: object | null };
  ftag: {
    master_tag: Record<string, Tag>;
    nextOrder(): void;
    nextOrderWithLabel(label: string, scenario: string): void;
    hideNextImg(): void;
  };
  /** jQuery objects. The first takes the click that moves the scenario on. */
  layer: Record<'layer_event' | 'layer_menu', ArrayLike<HTMLElement>>;
  on(event: 'snapsave-start' | 'load-start' | 'load-beforemaking', listener: () => void): void;
  /** Shows a message with the scenario's file and line, in a game that is set up for debugging. */
  error(message: string): void;
}

export interface Tag {
  kag: Kag;
  /** Default parameters. */
  pm: Record<string, string>;
  start(parameters: Record<string, unknown>): void;
}

/** A place in the scenario. */
export interface Jump {
  label: string;
  scenario: string;
}

/** Stops or frees the scenario, as `[wait]` does. */
export function setWaiting({ stat }: Kag, isWaiting: boolean): void {
  stat.is_wait = stat.is_stop = stat.is_strong_stop = isWaiting;
}

/** A macro's tags run in the macro's file, but a label that is passed to it is its caller's. */
export function jumpFromHere({ stat }: Kag, target: string): Jump {
  const label = target.replace(/^\*/, '');
  const caller = Object.hasOwn(stat.map_label, label) ? undefined : stat.stack.macro.at(-1);
  return { label, scenario: caller?.storage ?? stat.current_scenario };
}

/**
 * Whether the scenario is waiting for a click, a choice or a `[wait]`, with no menu over it. A jump
 * at any other moment would leave a line of text or an effect to move it on a second time.
 */
export function isAtRest({ stat, tmp, layer }: Kag): boolean {
  const isShown = (parts: ArrayLike<HTMLElement>): boolean => parts[0].style.display !== 'none';
  if (stat.is_adding_text || tmp.sleep_game || isShown(layer.layer_menu)) return false;
  return stat.is_strong_stop || (!stat.is_stop && isShown(layer.layer_event));
}

/** Call it only at rest. It ends the wait that the scenario is in. */
export function jumpTo(kag: Kag, { label, scenario }: Jump): void {
  clearTimeout(kag.tmp.wait_id);
  kag.stat.is_wait_auto = false;
  setWaiting(kag, false);
  kag.ftag.hideNextImg();
  kag.ftag.nextOrderWithLabel(`*${label}`, scenario);
}
