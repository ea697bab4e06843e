import type { Clock } from '../clock.js';

/** Longer than a connection attempt and its backoff, so an outage does not flicker. */
const QUIET_MS = 15_000;

export interface RetryEvent {
  /** The URI prefix, or empty where topics have plain names. */
  cluster: string;
  error: unknown;
  attempt: number;
}

/** Whether one cluster is being retried. An idle client sees no success, so silence also ends it. */
export class Outage {
  private readonly clock: Clock;
  private lastRetryAt = -Infinity;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get ongoing(): boolean {
    return this.clock.now() - this.lastRetryAt < QUIET_MS;
  }

  noteRetry(): void {
    this.lastRetryAt = this.clock.now();
  }

  noteSuccess(): void {
    this.lastRetryAt = -Infinity;
  }
}
