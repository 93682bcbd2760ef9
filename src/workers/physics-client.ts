import type { Warning } from '../base/problem';
import type { PhysicsFrame } from '../physics/frame';
import type { RecordedFrames } from '../physics/recording';
import type { RunOptions } from '../physics/run';
import type { CompiledCharacter } from '../runtime/evaluator';
import { CHUNK_LENGTH, toChunks } from './chunks';
import type { PhysicsReply, PhysicsRequest, RunProgress } from './physics-engine';

/** Opens a connection to a physics engine. `onReport` receives `failed` if the other end dies. */
export type Connect = (onReport: (report: PhysicsReply) => void) => PhysicsPort;

interface PhysicsPort {
  send(request: PhysicsRequest): void;
  close(): void;
}

interface PhysicsListener {
  onFrames(run: RemoteRun, warnings: Warning[]): void;
  /** All earlier characters and runs are lost. `cause` is empty if the worker just stopped. */
  onFailure(cause: string): void;
}

/** A compiled character that the worker holds. */
export interface RemoteCharacter {
  start(options: RunOptions, isUrgent: boolean): RemoteRun;
  /** Takes over a run that an edit has suspended. Its frames count again as they are found to stand. */
  resume(run: RemoteRun): void;
  close(): void;
}

/** A run in the worker, and the frames that have arrived from it. */
export class RemoteRun {
  /** The step of the oldest frame that is kept. */
  first = 0;
  /** How many frames are known to be right. Any others are from before an edit. */
  count = 0;
  /** How many it has been asked for. */
  wanted = 0;
  /** The id of the character that it follows, unless it is suspended. */
  compiled?: number;
  private readonly frames: PhysicsFrame[] = [];
  private readonly digests: number[] = [];

  constructor(
    readonly id: number,
    readonly options: RunOptions,
    private readonly ask: (count: number) => void,
    readonly stop: () => void,
  ) {}

  /** The stored frame nearest to a step. At least one must have arrived. */
  readonly frameAt = (step: number): PhysicsFrame =>
    this.frames[Math.max(0, Math.min(step, this.count - 1) - this.first)];

  /** Asks the worker to simulate until there are `count` frames, and no further. */
  want(count: number): void {
    if (count !== this.wanted) this.ask(count);
    this.wanted = count;
  }

  /** Stops it for an edit, and trusts none of its frames until it is resumed. */
  suspend(): void {
    this.want(0);
    this.compiled = undefined;
    this.count = 0;
  }

  /** The frames from `first` that are right, up to `end` and as many as one message should hold. */
  copy(first: number, end: number): RecordedFrames {
    const size = this.frameAt(first).length;
    const count = Math.min(end - first, this.count - first, Math.ceil(CHUNK_LENGTH / size));
    const values = new Float32Array(count * size);
    for (let i = 0; i < count; i++) values.set(this.frameAt(first + i), i * size);
    return { values, digests: this.digests.slice(first, first + count) };
  }

  forgetBefore(step: number): void {
    this.first += this.frames.splice(0, Math.min(step, this.count - 1) - this.first).length;
  }

  /** Frames that were on their way during an edit are kept too, since the worker may find that they stand. */
  receive({ compiled, count, made, values, digests }: RunProgress): void {
    if (made > 0) this.frames.length = count - made - this.first;
    for (const [i, digest] of digests.entries()) this.digests[count - made + i] = digest;
    const size = values.length / made;
    for (let o = 0; o < values.length; o += size) this.frames.push(values.subarray(o, o + size));
    if (compiled === this.compiled) this.count = count;
  }
}

/** The page's end of the physics worker, which starts on first use and again after a failure. */
export function createPhysicsClient(
  listener: PhysicsListener,
  connect: Connect = spawn,
): (compiled: CompiledCharacter) => RemoteCharacter {
  const runs = new Map<number, RemoteRun>();
  let port: PhysicsPort | undefined;
  let lastId = 0;

  function receiveReply(from: PhysicsPort, report: PhysicsReply): void {
    if (from !== port) return;
    if (report.kind === 'frames') {
      const run = runs.get(report.run);
      run?.receive(report);
      if (run) listener.onFrames(run, report.warnings);
    } else if (report.kind === 'failed') {
      port.close();
      port = undefined;
      runs.clear();
      listener.onFailure(report.cause);
    }
  }

  return (content) => {
    const own: PhysicsPort = port ?? connect((report) => receiveReply(own, report));
    const compiled = ++lastId;
    port = own;
    const stopSending = sendInChunks(own, compiled, content);
    return {
      start(options, isUrgent) {
        const run = ++lastId;
        const remote = new RemoteRun(
          run,
          options,
          (count) => own.send({ kind: 'want', run, count }),
          () => runs.delete(run) && own.send({ kind: 'stop', run }),
        );
        remote.compiled = compiled;
        runs.set(run, remote);
        own.send({ kind: 'start', run, compiled, options, isUrgent });
        return remote;
      },
      resume(run) {
        run.compiled = compiled;
        own.send({ kind: 'resume', run: run.id, compiled });
      },
      close() {
        stopSending();
        own.send({ kind: 'close', compiled });
      },
    };
  };
}

/** Sends a compiled character, one chunk of keys per task. The result cancels what is left. */
function sendInChunks(port: PhysicsPort, compiled: number, content: CompiledCharacter): () => void {
  const { manifest, chunks } = toChunks(content);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const sendNext = (): void => {
    const { done, value: chunk } = chunks.next();
    if (done) return;
    port.send({ kind: 'keys', compiled, chunk });
    timer = setTimeout(sendNext);
  };
  port.send({ kind: 'open', compiled, manifest });
  sendNext();
  return () => clearTimeout(timer);
}

function spawn(onReport: (report: PhysicsReply) => void): PhysicsPort {
  const worker = new Worker(new URL('./physics.worker.ts', import.meta.url), { type: 'module' });
  const died = (): void => onReport({ kind: 'failed', cause: '' });
  worker.addEventListener('error', died);
  worker.addEventListener('messageerror', died);
  worker.addEventListener('message', ({ data }: MessageEvent<PhysicsReply>) => {
    if (data.kind === 'alive') navigator.locks.request(data.lock, died);
    else onReport(data);
  });
  return {
    send: (request) =>
      worker.postMessage(request, request.kind === 'keys' ? [request.chunk.buffer] : []),
    close: () => worker.terminate(),
  };
}
