import { asNumber } from '../values.js';
import type { Account } from './budget.js';
import type { Metric } from './metrics.js';

const MAX_EXACT_VALUES = 2048;
const BYTES_PER_VALUE = 60;

/**
 * How often each value came. Once there are many, all are rounded to nine significant bits.
 * Unlike a t-digest, this ends the same in any order.
 */
interface Histogram {
  counts: Map<number, number>;
  isRounded: boolean;
}

export function percentiles(percents: readonly number[], account: Account): Metric<Histogram> {
  function count(state: Histogram, exact: number, times: number): void {
    const value = state.isRounded ? round(exact) : exact;
    const before = state.counts.get(value);
    if (before === undefined) account.spend(BYTES_PER_VALUE);
    state.counts.set(value, (before ?? 0) + times);
    if (state.counts.size > MAX_EXACT_VALUES) roundAll(state);
  }

  function roundAll(state: Histogram): void {
    if (state.isRounded) return;
    const exact = state.counts;
    account.spend(-BYTES_PER_VALUE * exact.size);
    state.counts = new Map();
    state.isRounded = true;
    for (const [value, times] of exact) count(state, value, times);
  }

  return {
    start: () => ({ counts: new Map(), isRounded: false }),
    add(state, value) {
      const number = asNumber(value);
      if (!Number.isNaN(number)) count(state, number, 1);
    },
    merge(state, other) {
      if (other.isRounded) roundAll(state);
      for (const [value, times] of other.counts) count(state, value, times);
    },
    result({ counts }) {
      const values = Float64Array.from(counts.keys()).sort();
      let total = 0;
      const ends = values.map((value) => (total += counts.get(value) ?? 0));
      const valueAt = (rank: number): number => values[ends.findIndex((end) => end > rank)] ?? NaN;
      const percentile = (percent: number): number => {
        const rank = (percent / 100) * (total - 1);
        const below = valueAt(Math.floor(rank));
        return below + (valueAt(Math.ceil(rank)) - below) * (rank - Math.floor(rank));
      };
      return Object.fromEntries(percents.map((one) => [one, total === 0 ? null : percentile(one)]));
    },
  };
}

/** Multiplying by this and cancelling leaves the top 53 - 44 bits (Veltkamp's splitting). */
const SPLITTER = 2 ** 44 + 1;

function round(value: number): number {
  const scaled = value * SPLITTER;
  return Number.isFinite(scaled) ? scaled - (scaled - value) : value;
}
