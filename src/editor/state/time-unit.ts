import { useMemo } from 'react';
import { useStore } from 'zustand';
import { t } from '../locale/language';
import { formatNumber } from '../locale/numbers';
import { useDocument, useEditor, usePreferences } from './editor';
import type { Preferences } from './preferences';

/** How times are shown and typed. */
export interface TimeUnit {
  name: Preferences['timeUnit'];
  fps: number;
  /** Shown numbers per second. */
  perSecond: number;
  digits: number;
  /** One step of a field, in shown numbers. */
  step: number;
  symbol: string;
}

export function timeUnit(name: Preferences['timeUnit'], fps: number): TimeUnit {
  return name === 'frames'
    ? { name, fps, perSecond: fps, digits: 2, step: 1, symbol: t`f` }
    : { name, fps, perSecond: 1, digits: 3, step: 0.01, symbol: t`s` };
}

/** The user's unit, counting frames at the project's rate unless a clip's is given. */
export function useTimeUnit(fps?: number): TimeUnit {
  const name = usePreferences((preferences) => preferences.timeUnit);
  const projectFps = useDocument(({ project }) => project.fps);
  const rate = fps ?? projectFps;
  return useMemo(() => timeUnit(name, rate), [name, rate]);
}

export function formatTime(unit: TimeUnit, seconds: number): string {
  return formatNumber(seconds * unit.perSecond, unit.digits);
}

export function formatTimeWithUnit(unit: TimeUnit, seconds: number): string {
  return `${formatTime(unit, seconds)} ${unit.symbol}`;
}

/** A running time, with a steady number of digits. */
export function formatClock(unit: TimeUnit, seconds: number): string {
  return (seconds * unit.perSecond).toFixed(unit.name === 'frames' ? 0 : 2);
}

export function nearestFrame(seconds: number, fps: number): number {
  return Math.round(seconds * fps) / fps;
}

/** The playhead's time while it stands still. Null during playback, which renders nothing. */
export function usePausedTime(wanted = true): number | null {
  return useStore(useEditor().transport, ({ time, playing }) => (playing || !wanted ? null : time));
}
