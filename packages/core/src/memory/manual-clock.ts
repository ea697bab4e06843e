import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '../clock.js';

/** Enough for work that gives the event loop a turn on its way to the next timer. */
const SETTLE_TURNS = 4;

interface Timer {
  readonly at: number;
  readonly callback: () => void;
}

/**
 * A clock that moves only when told to.
 * @example
 * const clock = new ManualClock();
 * const transport = new MemoryTransport({ clock });
 * await clock.advance(60_000);
 */
export class ManualClock implements Clock {
  private time: number;
  /** The next one due is last. Timers due together fire in the order that they were set. */
  private readonly timers: Timer[] = [];

  constructor(startMs: number = Date.UTC(2026, 0, 1)) {
    this.time = startMs;
  }

  /** How many timers are set. None should be, once all is closed. */
  get pendingTimers(): number {
    return this.timers.length;
  }

  now(): number {
    return this.time;
  }

  schedule(delayMs: number, callback: () => void): () => void {
    const timer = { at: this.time + (delayMs > 0 ? delayMs : 0), callback };
    this.timers.splice(this.countLaterThan(timer.at), 0, timer);
    return () => {
      const index = this.timers.indexOf(timer, this.countLaterThan(timer.at));
      if (index >= 0) this.timers.splice(index, 1);
    };
  }

  /**
   * Fires each timer that falls due, at its own time, and lets promises settle before, between and
   * after them. It does not wait for real I/O.
   */
  async advance(ms = 0): Promise<void> {
    if (!(ms >= 0 && Number.isFinite(ms)))
      throw new RangeError(`A clock cannot advance by ${ms} ms.`);
    const target = this.time + ms;
    for (;;) {
      for (let turn = 0; turn < SETTLE_TURNS; turn++) await nextTurn();
      const timer = this.timers.at(-1);
      if (!timer || timer.at > target) break;
      this.timers.pop();
      this.time = Math.max(this.time, timer.at);
      timer.callback();
    }
    this.time = Math.max(this.time, target);
  }

  private countLaterThan(time: number): number {
    let low = 0;
    for (let high = this.timers.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((this.timers[middle]?.at ?? 0) > time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
