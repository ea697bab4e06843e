import { abortable, backoffMs, sleep, type Clock } from '../clock.js';
import { isRetriable } from '../errors.js';
import { withDeadline } from '../signals.js';

export interface Deferred<T = void> {
  promise: Promise<T>;
  resolve: (value: T) => void;
}

export function deferred<T = void>(): Deferred<T> {
  let resolve: (value: T) => void = () => undefined;
  const promise = new Promise<T>((settle) => (resolve = settle));
  return { promise, resolve };
}

/** Waits for the work or the timeout, whichever is first. */
export function withinTimeout(
  clock: Clock,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  return withDeadline(clock, timeoutMs, async (deadline) => {
    try {
      await abortable(work(deadline), deadline);
    } catch (error) {
      if (!deadline.aborted) throw error;
    }
  });
}

/** Repeats the work after each retriable error, for as long as `goOn` agrees. */
export async function retrying<T>(
  clock: Clock,
  signal: AbortSignal,
  work: () => Promise<T>,
  goOn: (error: unknown, attempt: number) => boolean,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted || !isRetriable(error) || !goOn(error, attempt)) throw error;
    }
    await sleep(clock, backoffMs(clock, attempt), signal);
  }
}

/** Runs tasks one at a time, in the order given. */
export class TaskQueue {
  private tail: Promise<unknown> = Promise.resolve();

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.tail.then(task);
    this.tail = result.catch(() => undefined);
    return result;
  }

  /** Resolves once the tasks given so far have settled. */
  async settled(): Promise<void> {
    await this.tail;
  }
}
