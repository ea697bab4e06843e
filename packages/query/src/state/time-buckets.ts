import type { Interval } from '../language/plan.js';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const WEEK_MS = 7 * DAY_MS;
const FIRST_MONDAY_MS = 4 * DAY_MS;
/** Clocks change on a quarter hour of UTC, so an offset holds for this long. */
const OFFSET_SPAN_MS = HOUR_MS / 4;
const MAX_CACHED = 10_000;
const FIRST_TIME = Date.parse('0001-01-01T00:00Z');
const LAST_TIME = Date.parse('9999-12-31T23:59:59.999Z');

/** Finds the bucket that a time falls in, on the clocks of a time zone. */
export class TimeBuckets {
  private readonly offsetFormat: Intl.DateTimeFormat | undefined;
  private readonly offsetInSpan = cached((span) => this.askOffset(span * OFFSET_SPAN_MS));
  private readonly label = cached((start) => new Date(start).toISOString());
  private readonly startOfMonths = cached((day) => {
    const months = 'months' in this.interval ? this.interval.months : 1;
    const date = new Date(day * DAY_MS);
    return date.setUTCMonth(date.getUTCMonth() - (date.getUTCMonth() % months), 1);
  });

  constructor(
    private readonly interval: Interval,
    timeZone: string,
  ) {
    if (timeZone === 'UTC') return;
    this.offsetFormat = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  /** The bucket's start in ISO 8601; undefined for what is not a time of the years 1 to 9999. */
  labelOf(time: number): string | undefined {
    if (!(time >= FIRST_TIME && time <= LAST_TIME)) return undefined;
    const offset = this.offsetAt(time);
    const wallClock = time + offset;
    if ('months' in this.interval) {
      return this.label(this.instantOf(this.startOfMonths(Math.floor(wallClock / DAY_MS))));
    }
    const { ms } = this.interval;
    const origin = ms % WEEK_MS === 0 ? FIRST_MONDAY_MS : 0;
    const start = Math.floor((wallClock - origin) / ms) * ms + origin;
    // The hour that repeats in autumn makes short buckets of its own, and lengthens a long one.
    return this.label(ms <= HOUR_MS ? start - offset : this.instantOf(start));
  }

  /** When clocks first showed this time or, if they skipped it, when they would have. */
  private instantOf(wallClock: number): number {
    const before = this.offsetAt(wallClock - DAY_MS);
    if (this.offsetAt(wallClock - before) === before) return wallClock - before;
    const after = this.offsetAt(wallClock + DAY_MS);
    return wallClock - (this.offsetAt(wallClock - after) === after ? after : before);
  }

  private offsetAt(time: number): number {
    return this.offsetFormat ? this.offsetInSpan(Math.floor(time / OFFSET_SPAN_MS)) : 0;
  }

  private askOffset(time: number): number {
    const found = /GMT([-+])(\d+):(\d+)/.exec(this.offsetFormat?.format(time) ?? '');
    if (!found) return 0;
    return (found[1] === '-' ? -1 : 1) * (Number(found[2]) * 60 + Number(found[3])) * 60_000;
  }
}

function cached<Value>(compute: (key: number) => Value): (key: number) => Value {
  const known = new Map<number, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MAX_CACHED) known.clear();
      known.set(key, (value = compute(key)));
    }
    return value;
  };
}
