import { DAYLIGHT_ANGLES } from '../media/light/light';
import type { LightSettings } from './schema';

export type LightPreset = Pick<
  LightSettings,
  'azimuth' | 'elevation' | 'color' | 'strength' | 'ambient'
>;

export const LIGHT_PRESETS = {
  studio: { ...DAYLIGHT_ANGLES, color: '#ffffff', strength: 1, ambient: '#ffffff' },
  soft: { azimuth: 10, elevation: 25, color: '#fffaf5', strength: 1.05, ambient: '#ffffff' },
  noon: { azimuth: -25, elevation: 65, color: '#fff8e8', strength: 1.2, ambient: '#dde8ff' },
  sunset: { azimuth: 60, elevation: 22, color: '#ffc48f', strength: 1.15, ambient: '#cdb4d6' },
  night: { azimuth: -40, elevation: 45, color: '#b9ccff', strength: 0.85, ambient: '#737fb3' },
} satisfies Record<string, LightPreset>;

export type LightPresetName = keyof typeof LIGHT_PRESETS;

/** The preset that `light` has every value of, if any. */
export function presetOf(light: LightSettings): LightPresetName | undefined {
  return (Object.keys(LIGHT_PRESETS) as LightPresetName[]).find((name) =>
    Object.entries(LIGHT_PRESETS[name]).every(([key, value]) => Reflect.get(light, key) === value),
  );
}
