import { holdLifeLock } from './life-lock';
import { createPhysicsEngine, type Order, type Report } from './physics-engine';

function report(message: Report): void {
  postMessage(message, { transfer: message.kind === 'frames' ? [message.values.buffer] : [] });
}

const obey = createPhysicsEngine(report);
addEventListener('message', ({ data }: MessageEvent<Order>) => obey(data));
holdLifeLock().then((lock) => lock && report({ kind: 'alive', lock }));
