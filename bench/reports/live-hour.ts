/** An hour of events in the player. */
import { loadPlayer } from '../../src/player/index';
import { packArchive } from '../../src/project/pack-archive';
import { sampleFiles } from '../../src/sample/sample';
import { median } from '../compare';

const FPS = 60;
const MINUTES_A_ROW = 10;

const files = await sampleFiles();
const json = new TextDecoder().decode(files.get('live.kasane.json'));
const player = await loadPlayer(packArchive(json, files), { physics: false });

/** The median, which other programs on the machine hardly move. */
function microseconds(milliseconds: Float64Array): number {
  return Math.round(1000 * median(milliseconds));
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const events = new Float64Array(60 * MINUTES_A_ROW);
const frames = new Float64Array(events.length * FPS);
const rows = [];
for (let minute = MINUTES_A_ROW; minute <= 60; minute += MINUTES_A_ROW) {
  for (const second of events.keys()) {
    events[second] = timed(() => player.trigger((second * 7 + (second >> 2)) % 6));
    for (let n = 0; n < FPS; n++) frames[second * FPS + n] = timed(() => player.update(1 / FPS));
  }
  globalThis.gc?.();
  rows.push({
    minute,
    'frame µs': microseconds(frames),
    'event µs': microseconds(events),
    'heap MB': Number((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)),
  });
}
console.table(rows);
