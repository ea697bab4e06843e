const WINDOW_SECONDS = 10;
/** A running total and its recent rate. Add to it per batch, not per record. */
export class Throughput {
  total = 0;
  clock;
  /** The total as it stood at the first addition of each recent second. */
  marks = [];
  constructor(clock) {
    this.clock = clock;
  }
  add(amount) {
    const now = this.clock.now();
    if (now - (this.marks.at(-1)?.at ?? -Infinity) >= 1000) {
      if (this.marks.push({ at: now, total: this.total }) > WINDOW_SECONDS) this.marks.shift();
    }
    this.total += amount;
  }
  /** Averaged over the last ten seconds. */
  get perSecond() {
    const now = this.clock.now();
    const mark = this.marks.find(({ at }) => now - at <= WINDOW_SECONDS * 1000);
    return mark ? ((this.total - mark.total) * 1000) / Math.max(now - mark.at, 1000) : 0;
  }
}
