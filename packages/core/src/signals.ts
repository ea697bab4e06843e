import { setMaxListeners } from 'node:events';
import type { Clock } from './clock.js';

/** A controller whose signal may have any number of listeners without a warning from Node. */
export function sharedController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/** Runs work with a signal that aborts after the timeout. */
export async function withDeadline<T>(
  clock: Clock,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = sharedController();
  const cancel = clock.schedule(timeoutMs, () => controller.abort());
  try {
    return await work(controller.signal);
  } finally {
    cancel();
  }
}
