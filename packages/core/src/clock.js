/** Past this, Node fires a timer at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
export const systemClock = {
  now: () => Date.now(),
  schedule(delayMs, callback) {
    const timer = setTimeout(callback, Math.min(Math.max(delayMs, 0), MAX_TIMEOUT_MS));
    return () => clearTimeout(timer);
  },
};
/** Resolves after the delay, or rejects with the signal's reason. */
export async function sleep(clock, delayMs, signal) {
  let cancel = () => undefined;
  try {
    await abortable(new Promise((wake) => (cancel = clock.schedule(delayMs, wake))), signal);
  } finally {
    cancel();
  }
}
/** Stops waiting for `work` once the signal aborts. The work itself goes on. */
export function abortable(work, signal) {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(signal.reason);
    if (signal.aborted) onAbort();
    else signal.addEventListener('abort', onAbort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}
const FIRST_BACKOFF_MS = 50;
const MAX_BACKOFF_MS = 2000;
/** How long to wait after a failed attempt, counted from 1. */
export function backoffMs(clock, attempt) {
  // The jitter comes from the clock, so that a simulation replays from its seed.
  const jitter = 0.75 + (clock.now() % 64) / 256;
  return Math.ceil(Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS) * jitter);
}
