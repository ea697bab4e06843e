import type { GroupPlan } from '../language/plan.js';
import type { Scalar } from '../language/query.js';
import { compareSortables, compareText, toSortable, type Sortable } from '../values.js';
import type { Metric } from './metrics.js';

export interface Group {
  keys: Scalar[];
  count: number;
  /** Each metric's state. */
  totals: unknown[];
  /** The keys, once they have been compared. */
  sortables: Sortable[] | undefined;
  /** The metrics' results that were asked for since the group last changed. */
  results: unknown[] | undefined;
  /** Since it was last ranked. */
  isChanged: boolean;
}

type Comparison = (a: Group, b: Group) => number;

export interface GroupOrder {
  /** By the query's criteria and then by the keys, so that no two groups are equal. */
  readonly compare: Comparison;
  /** A copy that keeps its place in the order when the group changes. */
  freeze(group: Group): Group;
}

export function groupOrder(plan: GroupPlan, metrics: readonly Metric[]): GroupOrder {
  const comparisons = plan.sort.map(({ field, descending }): Comparison => {
    if (field === 'count') return (a, b) => (descending ? b.count - a.count : a.count - b.count);
    const key = plan.keys.findIndex(({ name }) => name === field);
    if (key >= 0) return byKey(key, descending);
    const measure = plan.measures.findIndex(({ name }) => name === field);
    const valueOf = (group: Group): number | null =>
      resultOf(group, metrics, measure) as number | null;
    return (a, b) => {
      const [first, second] = [valueOf(a), valueOf(b)];
      if (first === null || second === null)
        return Number(first === null) - Number(second === null);
      return descending ? second - first : first - second;
    };
  });
  comparisons.push(
    ...plan.keys.map((_key, index) => byKey(index, false)),
    // 5 and "5" sort alike but are two groups.
    (a, b) => compareText(JSON.stringify(a.keys), JSON.stringify(b.keys)),
  );

  return {
    compare(a, b) {
      for (const compare of comparisons) {
        const order = compare(a, b);
        if (order !== 0) return order;
      }
      return 0;
    },
    freeze: (group) => ({
      ...group,
      results: metrics.map((_metric, i) => resultOf(group, metrics, i)),
    }),
  };
}

function byKey(index: number, descending: boolean): Comparison {
  const sortable = (group: Group): Sortable | undefined =>
    (group.sortables ??= group.keys.map(toSortable))[index];
  return (a, b) => compareSortables(sortable(a), sortable(b), descending);
}

function resultOf(group: Group, metrics: readonly Metric[], index: number): unknown {
  const results = (group.results ??= new Array<unknown>(metrics.length));
  // Null is a result too.
  if (results[index] !== undefined) return results[index];
  return (results[index] = metrics[index]?.result(group.totals[index]));
}

export function renderRow(group: Group, plan: GroupPlan, metrics: readonly Metric[]): object {
  return Object.fromEntries<unknown>([
    ...plan.keys.map(({ name }, i) => [name, group.keys[i]] as const),
    ['count', group.count],
    ...plan.measures.map(({ name }, i) => [name, resultOf(group, metrics, i)] as const),
  ]);
}
