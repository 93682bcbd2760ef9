import { describe, expect, it } from 'vitest';
import { buildClip, buildRig, degreesBetween, turn } from '../../testing/build';
import { smoothClip } from './smooth';

const rig = buildRig([['hips', null, [0, 0, 0]]]);
const frames = (channel, valueAt) =>
  buildClip(rig, {
    [`hips.${channel}`]: Array.from({ length: 61 }, (_, n) => [n / 30, valueAt(n)]),
  });
const keyOf = ({ tracks }, frame, width) => [
  ...tracks[0].values.slice(width * frame).slice(0, width),
];

describe('smoothClip', () => {
  it('takes out jitter, whichever sign each quaternion has', () => {
    const jitter = (n) => (n % 2 ? turn('y', 33) : turn('y', 27).map((value) => -value));
    const smoothed = smoothClip(frames('rotation', jitter), 0.2);
    for (let frame = 3; frame < 58; frame++) {
      expect(degreesBetween(keyOf(smoothed, frame, 4), turn('y', 30))).toBeLessThan(0.1);
    }
  });

  it('neither delays steady travel nor moves its ends', () => {
    const smoothed = smoothClip(
      frames('position', (n) => [0, 1, n / 10]),
      0.5,
    );
    for (const frame of [0, 1, 30, 59, 60]) {
      expect(keyOf(smoothed, frame, 3)[2]).toBeCloseTo(frame / 10, 5);
    }
  });

  it('does not spread a calibration pose into the motion', () => {
    const clip = frames('rotation', (n) => turn('z', n === 0 ? 0 : 80));
    const smoothed = smoothClip({ ...clip, calibrationSeconds: 1 / 30 }, 0.3);
    expect(degreesBetween(keyOf(smoothed, 2, 4))).toBeCloseTo(80, 3);
  });

  it('keeps steady travel and takes out jitter under a window of any width', () => {
    const keys = Array.from({ length: 1001 }, (_, n) => [n / 30, [n % 2, 1, n / 10]]);
    const [x, , z] = keyOf(smoothClip(buildClip(rig, { 'hips.position': keys }), 1e6), 500, 3);
    expect(x).toBeCloseTo(0.5, 3);
    expect(z).toBeCloseTo(50, 4);
  });

  it('refuses to fill the memory with hours of frames', () => {
    const [track] = frames('rotation', () => turn('y', 0)).tracks;
    const hours = { name: '', durationSeconds: 7200, fps: 240, tracks: Array(100).fill(track) };
    expect(() => smoothClip(hours, 0.1)).toThrow('limit of 2 GB');
  });

  it('leaves a stepped track sharp', () => {
    const clip = frames('position', (n) => [n % 2, 0, 0]);
    clip.tracks[0].interpolation = 'step';
    expect(smoothClip(clip, 0.3).tracks).toEqual(clip.tracks);
  });
});
