import { backoffMs, sleep, systemClock } from '../clock.js';

/** With the wait for a silent broker, this keeps recovery within five seconds. */
const MAX_RETRY_DELAY_MS = 500;

export function retryDelayMs(attempt: number): number {
  return Math.min(backoffMs(systemClock, attempt), MAX_RETRY_DELAY_MS);
}

export function pauseBeforeRetry(attempt: number, signal: AbortSignal): Promise<void> {
  return sleep(systemClock, retryDelayMs(attempt), signal);
}
