import { setTimeout as sleep } from 'node:timers/promises';

/** Far beyond any recovery, even on a slow machine. Past it, the run has failed. */
const PATIENCE_MS = 150_000;
const POLL_MS = 20;

export async function until(
  what: string | (() => string),
  holds: () => boolean | Promise<boolean>,
  pollMs = POLL_MS,
): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(pollMs)) {
    if (Date.now() < deadline) continue;
    throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}.`);
  }
}
