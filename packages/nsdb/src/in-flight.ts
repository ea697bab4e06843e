import { setMaxListeners } from 'node:events';

/** Bounds the calls that a sink has in flight, over all its partitions. First come, first served. */
export class InFlightLimit {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  /**
   * Runs each task once there is room, asking for the next only then. After a failure or an abort it
   * starts no more, and rejects once those that it started have ended.
   */
  async run(tasks: Iterable<Task> | AsyncIterable<Task>, signal: AbortSignal): Promise<void> {
    const running = new Set<Promise<void>>();
    const errors: unknown[] = [];
    try {
      for await (const task of tasks) {
        if (this.free > 0) this.free--;
        else await new Promise<void>((resolve) => this.waiting.push(resolve));
        if (errors.length > 0 || signal.aborted) {
          this.release();
          break;
        }
        const call: Promise<void> = task()
          .catch((error: unknown) => void errors.push(error))
          .then(() => {
            running.delete(call);
            this.release();
          });
        running.add(call);
      }
    } finally {
      await Promise.all(running);
    }
    signal.throwIfAborted();
    if (errors.length > 0) throw errors[0];
  }

  private release(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.free++;
  }
}

export type Task = () => Promise<void>;

/** Lets every call in flight listen to the signal, without Node's warning of a leak. */
export function sharedSignal(signal: AbortSignal): AbortSignal {
  setMaxListeners(0, signal);
  return signal;
}
