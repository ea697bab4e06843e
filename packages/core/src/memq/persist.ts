import { abortable } from '../clock.js';
import { isRetriable } from '../errors.js';
import { pauseBeforeRetry } from '../kafka/retry.js';
import type { RetryListener } from '../transport/transport.js';

/** For errors that do not say whether they are outages, as from a user's `fetchObject`. */
export const MAX_UNSURE_ATTEMPTS = 5;

/** Rides out outages until the signal aborts. */
export async function persist<T>(
  work: () => Promise<T>,
  signal: AbortSignal,
  onRetry?: RetryListener,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await abortable(work(), signal);
    } catch (error) {
      const isUnsure = !('retriable' in Object(error)) && attempt < MAX_UNSURE_ATTEMPTS;
      if (signal.aborted || !(isRetriable(error) || isUnsure)) throw error;
      onRetry?.(error, attempt);
      await pauseBeforeRetry(attempt, signal);
    }
  }
}
