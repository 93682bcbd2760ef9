import css from './chrome.css?inline';

/** What the controls ask for. */
export interface Commands {
  togglePause(): void;
  toggleMute(): void;
  seek(seconds: number): void;
  /** A drag across the picture, as a share of its width. */
  turn(share: number): void;
}

/** What the controls show. */
export interface Readout {
  time: number;
  duration: number;
  paused: boolean;
  /** Undefined if there is no sound. */
  muted?: boolean;
  canTurn: boolean;
}

const BUTTONS = {
  play: { en: 'Play', ja: '再生', icon: 'M4 2l10 6-10 6z' },
  pause: { en: 'Pause', ja: '一時停止', icon: 'M3 2h4v12H3zM9 2h4v12H9z' },
  mute: {
    en: 'Mute',
    ja: 'ミュート',
    icon: 'M1 5h3l4-3v12l-4-3H1zM11 3a6 6 0 010 10l-1-1.3a4.4 4.4 0 000-7.4z',
  },
  unmute: { en: 'Unmute', ja: 'ミュート解除', icon: 'M1 5h3l4-3v12l-4-3H1zM10 7h5v2h-5z' },
};
const SEEK = { en: 'Time', ja: '再生位置' };
const LOADING = { en: 'Loading', ja: '読み込み中' };

/** The element's shadow tree: a place for the picture, progress, an error, and the controls. */
export class Chrome {
  readonly view = part('div', 'view');
  private readonly progress = part('progress', 'progress');
  private readonly error = part('p', 'error');
  private readonly controls = part('div', 'controls');
  private readonly pause = part('button', 'pause');
  private readonly mute = part('button', 'mute');
  private readonly slider = part('input', 'slider');
  private readonly clock = part('span', 'clock');

  constructor(
    private readonly host: HTMLElement,
    commands: Commands,
  ) {
    const { view, progress, error, controls, pause, mute, slider, clock } = this;
    const root = host.attachShadow({ mode: 'open' });
    const styles = new CSSStyleSheet();
    styles.replaceSync(css);
    root.adoptedStyleSheets = [styles];
    root.append(view, progress, error, controls);
    controls.append(pause, slider, clock, mute);
    progress.hidden = error.hidden = controls.hidden = true;
    error.role = 'alert';
    Object.assign(slider, { type: 'range', step: 'any' });

    pause.onclick = commands.togglePause;
    mute.onclick = commands.toggleMute;
    slider.oninput = () => commands.seek(slider.valueAsNumber);
    let lastX = 0;
    view.onpointerdown = ({ pointerId, clientX }) => {
      if (view.classList.contains('turnable')) view.setPointerCapture(pointerId);
      lastX = clientX;
    };
    view.onpointermove = ({ pointerId, clientX }) => {
      if (view.classList.contains('turnable') && view.hasPointerCapture(pointerId))
        commands.turn((clientX - lastX) / view.clientWidth);
      lastX = clientX;
    };
  }

  /** With no share, the bar shows only that work is going on. */
  showProgress(share?: number): void {
    this.showError(undefined);
    this.progress.hidden = false;
    this.progress.ariaLabel = LOADING[this.language];
    if (share === undefined) this.progress.removeAttribute('value');
    else this.progress.value = share;
  }

  /** Ends the progress, with an error or with none. */
  showError(message: string | undefined): void {
    this.progress.hidden = true;
    this.error.hidden = message === undefined;
    this.error.textContent = message ?? '';
  }

  showControls(readout: Readout | undefined): void {
    this.controls.hidden = !readout;
    this.view.classList.toggle('turnable', readout?.canTurn ?? false);
    if (!readout) return;
    const { time, duration, paused, muted } = readout;
    const shown = Math.min(time, duration);
    this.controls.classList.toggle('playing', !paused);
    this.label(this.pause, paused ? 'play' : 'pause');
    this.label(this.mute, muted ? 'unmute' : 'mute');
    this.mute.hidden = muted === undefined;
    this.slider.hidden = this.clock.hidden = duration === 0;
    Object.assign(this.slider, { max: duration, value: shown, ariaLabel: SEEK[this.language] });
    this.clock.textContent = this.slider.ariaValueText = `${minutes(shown)} / ${minutes(duration)}`;
  }

  private get language(): 'en' | 'ja' {
    return this.host.matches(':lang(ja)') ? 'ja' : 'en';
  }

  private label(button: HTMLButtonElement, name: keyof typeof BUTTONS): void {
    const { [this.language]: label, icon } = BUTTONS[name];
    if (button.ariaLabel === label) return;
    button.ariaLabel = label;
    button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${icon}"/></svg>`;
  }
}

/** A page can style each by its name, with `::part()`. */
function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = name;
  element.part.add(name);
  return element;
}

function minutes(seconds: number): string {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}
