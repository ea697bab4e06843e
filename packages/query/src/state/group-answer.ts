import { MillraceError } from '@millrace/core';
import type { GroupKey, GroupPlan } from '../language/plan.js';
import type { Scalar } from '../language/query.js';
import type { Limits } from '../limits.js';
import { valuesOf, type Cell } from '../scan/cell.js';
import type { Chunk } from '../scan/chunk.js';
import { asTime } from '../values.js';
import type { Answer, Collector } from './answer.js';
import type { Account } from './budget.js';
import { metricFor, type Metric } from './metrics.js';
import { Ranking } from './ranking.js';
import { groupOrder, renderRow, type Group } from './rows.js';
import { TimeBuckets } from './time-buckets.js';

const GROUP_BYTES = 400;
const BYTES_PER_PART = 400;

/** A map for each key but the last leads to the next map. */
type GroupTree = Map<Scalar, GroupTree | Group>;

/** A count and the aggregations for each combination of keys. */
export class GroupAnswer implements Answer<Group> {
  private groups: Group[] = [];
  private tree: GroupTree = new Map();
  private ranking: Ranking;
  private readonly metrics: Metric[];

  constructor(
    private readonly plan: GroupPlan,
    private readonly limits: Limits,
    private readonly account: Account,
  ) {
    this.metrics = plan.measures.map((measure) => metricFor(measure, account));
    this.ranking = this.newRanking();
  }

  collector(chunk: Chunk): Collector {
    const keyReaders = this.plan.keys.map((key) => keyReader(key, chunk));
    const inputs = this.plan.measures.map(({ field }) => chunk.column(field));
    const { metrics } = this;
    const keys: Scalar[] = keyReaders.map(() => '');

    const addRow = (row: number, level: number): void => {
      for (; level < keyReaders.length; level++) {
        const key = keyReaders[level]?.(row);
        if (key === undefined) return;
        if (typeof key === 'object') {
          for (const one of key) {
            keys[level] = one;
            addRow(row, level + 1);
          }
          return;
        }
        keys[level] = key;
      }
      const group = this.groupAt(keys);
      group.count++;
      group.results = undefined;
      this.ranking.noteChange(group);
      for (let i = 0; i < metrics.length; i++) {
        const cell = inputs[i]?.[row];
        if (typeof cell === 'object') for (const one of cell) metrics[i]?.add(group.totals[i], one);
        else if (cell !== undefined) metrics[i]?.add(group.totals[i], cell);
      }
    };

    if (keys.length + metrics.length === 0) {
      return (_rows, count) => void (this.groupAt(keys).count += count);
    }
    return (rows, count) => {
      for (let i = 0; i < count; i++) addRow(rows[i] ?? 0, 0);
    };
  }

  take(): Group[] {
    const { groups } = this;
    this.groups = [];
    this.tree = new Map();
    this.ranking = this.newRanking();
    return groups;
  }

  merge(groups: readonly Group[]): void {
    for (const { keys, count, totals } of groups) {
      const group = this.groupAt(keys);
      group.count += count;
      group.results = undefined;
      this.ranking.noteChange(group);
      this.metrics.forEach((metric, i) => metric.merge(group.totals[i], totals[i]));
    }
  }

  prepare(): Iterable<void> {
    return this.ranking.prepare();
  }

  render(): string {
    const { plan, metrics, groups } = this;
    if (plan.type === 'count') return JSON.stringify(renderRow(this.groupAt([]), plan, metrics));
    if (plan.limit === undefined && groups.length > this.limits.maxResults) {
      throw new MillraceError(
        'TOO_MANY_RESULTS',
        `The query has more than the ${this.limits.maxResults} groups that maxResults allows in ` +
          'a result. Give it a limit, or narrow it.',
      );
    }
    return JSON.stringify(this.ranking.first().map((group) => renderRow(group, plan, metrics)));
  }

  private newRanking(): Ranking {
    const { plan, metrics, limits } = this;
    return new Ranking(this.groups, groupOrder(plan, metrics), plan.limit ?? limits.maxResults);
  }

  private groupAt(keys: readonly Scalar[]): Group {
    if (keys.length === 0) return this.groups[0] ?? this.newGroup(keys);
    let level = this.tree;
    for (let i = 0; ; i++) {
      const key = keys[i] ?? '';
      const isLast = i === keys.length - 1;
      let next = level.get(key);
      if (next === undefined) level.set(key, (next = isLast ? this.newGroup(keys) : new Map()));
      if (isLast) return next as Group;
      level = next as GroupTree;
    }
  }

  private newGroup(keys: readonly Scalar[]): Group {
    if (this.groups.length >= this.limits.maxGroups) {
      throw new MillraceError(
        'TOO_MANY_GROUPS',
        `The query has more than the ${this.limits.maxGroups} groups that maxGroups allows. ` +
          'Narrow it, or group by a field with fewer values.',
      );
    }
    let bytes = GROUP_BYTES + BYTES_PER_PART * (keys.length - 1 + this.metrics.length);
    for (const key of keys) if (typeof key === 'string') bytes += key.length;
    this.account.spend(bytes);
    const totals = this.metrics.map((metric) => metric.start());
    const group = {
      keys: [...keys],
      count: 0,
      totals,
      sortables: undefined,
      results: undefined,
      isChanged: false,
    };
    this.groups.push(group);
    return group;
  }
}

/** Gives a row's key, or its distinct keys if it has several. */
function keyReader({ field, missing, buckets }: GroupKey, chunk: Chunk): (row: number) => Cell {
  const column = chunk.column(field);
  const times = buckets && new TimeBuckets(buckets.interval, buckets.timeZone);
  const keyOf = (value: Scalar): Scalar | undefined =>
    times ? times.labelOf(asTime(value)) : value;
  return (row) => {
    const cell = column[row];
    if (cell !== undefined && typeof cell !== 'object') return keyOf(cell) ?? missing;
    const keys = new Set(valuesOf(cell).flatMap((value) => keyOf(value) ?? []));
    return keys.size > 0 ? [...keys] : missing;
  };
}
