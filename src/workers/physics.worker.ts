import { holdLifeLock } from './life-lock';
import { createPhysicsEngine, type PhysicsReply, type PhysicsRequest } from './physics-engine';

function report(message: PhysicsReply): void {
  postMessage(message, { transfer: message.kind === 'frames' ? [message.values.buffer] : [] });
}

const handle = createPhysicsEngine(report);
addEventListener('message', ({ data }: MessageEvent<PhysicsRequest>) => handle(data));
holdLifeLock().then((lock) => lock && report({ kind: 'alive', lock }));
