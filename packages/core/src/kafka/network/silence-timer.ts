import { systemClock } from '../../clock.js';

/** Calls back once nothing has been heard for too long. Hearing costs no timer call. */
export class SilenceTimer {
  private readonly onSilence: (waitedMs: number) => void;
  private cancel: (() => void) | undefined;
  private firesAt = Infinity;
  private heardAt = 0;
  private limitMs = Infinity;

  constructor(onSilence: (waitedMs: number) => void) {
    this.onSilence = onSilence;
  }

  get quietMs(): number {
    return performance.now() - this.heardAt;
  }

  /** Starts to wait from now, in place of any earlier wait. */
  expect(limitMs: number): void {
    this.limitMs = limitMs;
    this.heard();
    if (this.heardAt + limitMs < this.firesAt) this.arm();
  }

  heard(): void {
    this.heardAt = performance.now();
  }

  /** Leaves the timer to run out, as the next request is likely to come first. */
  relax(): void {
    this.limitMs = Infinity;
  }

  stop(): void {
    this.relax();
    this.cancel?.();
  }

  private arm(): void {
    this.cancel?.();
    this.firesAt = this.heardAt + this.limitMs;
    // After a stall of this process timers run first, so sockets get their turn before the verdict.
    const onTimer = (): unknown => setImmediate(() => this.check());
    this.cancel = systemClock.schedule(this.firesAt - performance.now(), onTimer);
  }

  private check(): void {
    this.firesAt = Infinity;
    if (this.limitMs === Infinity) return;
    const waitedMs = this.quietMs;
    if (waitedMs >= this.limitMs) this.onSilence(waitedMs);
    else this.arm();
  }
}
