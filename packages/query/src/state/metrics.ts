import type { Measure } from '../language/plan.js';
import type { Scalar } from '../language/query.js';
import { asNumber } from '../values.js';
import type { Account } from './budget.js';
import { distinctCount } from './distinct-count.js';
import { addExactly, roundSum } from './exact-sum.js';
import { percentiles } from './percentiles.js';

/** An aggregation. Its state is plain data, and the same whatever the order of the values. */
export interface Metric<State = unknown> {
  start(): State;
  add(state: State, value: Scalar): void;
  merge(state: State, other: State): void;
  result(state: State): number | null | Record<string, number | null>;
}

export function metricFor(measure: Measure, account: Account): Metric {
  switch (measure.of) {
    case 'sum':
      return total((sum) => sum);
    case 'avg':
      return total((sum, count) => (count === 0 ? null : sum / count));
    case 'min':
      return extreme(Math.min, Infinity);
    case 'max':
      return extreme(Math.max, -Infinity);
    case 'cardinality':
      return distinctCount(measure.exactUpTo, account);
    case 'percentiles':
      return percentiles(measure.percents, account);
  }
}

/** Values above this are summed apart and scaled down, so that no partial sum overflows. */
const HUGE = 2 ** 900;

interface Total {
  count: number;
  partials: number[];
  hugePartials: number[];
}

function total(finish: (sum: number, count: number) => number | null): Metric<Total> {
  return {
    start: () => ({ count: 0, partials: [], hugePartials: [] }),
    add(state, value) {
      const number = asNumber(value);
      if (Number.isNaN(number)) return;
      state.count++;
      if (Math.abs(number) < HUGE) addExactly(state.partials, number);
      else addExactly(state.hugePartials, number / HUGE);
    },
    merge(state, other) {
      state.count += other.count;
      for (const partial of other.partials) addExactly(state.partials, partial);
      for (const partial of other.hugePartials) addExactly(state.hugePartials, partial);
    },
    result(state) {
      const sum = roundSum(state.partials) + roundSum(state.hugePartials) * HUGE;
      return Number.isFinite(sum) ? finish(sum, state.count) : null;
    },
  };
}

function extreme(pick: (a: number, b: number) => number, none: number): Metric<{ best: number }> {
  return {
    start: () => ({ best: none }),
    add(state, value) {
      const number = asNumber(value);
      if (!Number.isNaN(number)) state.best = pick(state.best, number);
    },
    merge(state, other) {
      state.best = pick(state.best, other.best);
    },
    result: ({ best }) => (best === none ? null : best),
  };
}
