import type { SearchPlan, SortKey } from '../language/plan.js';
import type { Cell } from '../scan/cell.js';
import type { Chunk } from '../scan/chunk.js';
import { compareSortables, quoteLongIntegers, toSortable, type Sortable } from '../values.js';
import type { Answer, Collector } from './answer.js';
import type { Account } from './budget.js';
import { FirstInOrder } from './first-in-order.js';
import { keepFields } from './keep-fields.js';

const HIT_BYTES = 250;

interface Hit {
  keys: (Sortable | undefined)[];
  timestamp: number;
  partition: number;
  offset: number;
  /** Its index in its batch. The text is made only if it outlasts its chunk. */
  index: number;
  json: string | undefined;
}

/** The first records in the query's order, and no others. */
export class SearchAnswer implements Answer<readonly Hit[]> {
  private hits: FirstInOrder<Hit>;
  private bytes = 0;

  constructor(
    private readonly plan: SearchPlan,
    private readonly account: Account,
  ) {
    this.hits = this.noHits();
  }

  collector(chunk: Chunk): Collector {
    const sort = this.plan.sort.map((key) => ({ key, column: chunk.column(key.field) }));
    const [main] = sort;
    return (rows, count) => {
      const { batch, first } = chunk;
      let isChanged = false;
      // Newest first is the usual wish, and from the back all but a few rows fail one comparison.
      const descending = main?.key.descending === true;
      for (let i = 0; i < count; i++) {
        const row = rows[descending ? count - 1 - i : i] ?? 0;
        const { cutoff } = this.hits;
        if (main && cutoff) {
          const key = sortableOf(main.column[row], main.key);
          if (compareSortables(key, cutoff.keys[0], descending) > 0) continue;
        }
        const index = first + row;
        const hit = {
          keys: sort.map(({ key, column }) => sortableOf(column[row], key)),
          timestamp: batch.timestampAt(index),
          partition: batch.partition,
          offset: batch.offsetAt(index),
          index,
          json: undefined,
        };
        if (this.hits.offer(hit)) isChanged = true;
      }
      if (!isChanged) return;
      for (const hit of this.hits.sorted()) hit.json ??= this.jsonOf(batch.textAt(hit.index) ?? '');
      this.charge();
    };
  }

  take(): readonly Hit[] {
    const hits = this.hits.sorted();
    this.hits = this.noHits();
    this.bytes = 0;
    return hits;
  }

  merge(hits: readonly Hit[]): void {
    for (const hit of hits) this.hits.offer(hit);
    this.charge();
  }

  render(): string {
    return `[${this.hits
      .sorted()
      .map((hit) => hit.json)
      .join()}]`;
  }

  private noHits(): FirstInOrder<Hit> {
    const { sort, limit } = this.plan;
    return new FirstInOrder(limit, (a, b) => {
      for (let i = 0; i < sort.length; i++) {
        const order = compareSortables(a.keys[i], b.keys[i], sort[i]?.descending === true);
        if (order !== 0) return order;
      }
      return a.timestamp - b.timestamp || a.partition - b.partition || a.offset - b.offset;
    });
  }

  private jsonOf(text: string): string {
    const json = quoteLongIntegers(text);
    const { source } = this.plan;
    return source ? JSON.stringify(keepFields(JSON.parse(json), source) ?? {}) : json;
  }

  private charge(): void {
    const bytes = this.hits
      .sorted()
      .reduce((sum, hit) => sum + HIT_BYTES + (hit.json?.length ?? 0), 0);
    this.account.spend(bytes - this.bytes);
    this.bytes = bytes;
  }
}

/** Of several values, the one that comes first. */
function sortableOf(cell: Cell, { descending }: SortKey): Sortable | undefined {
  if (typeof cell !== 'object') return cell === undefined ? undefined : toSortable(cell);
  let best: Sortable | undefined;
  for (const value of cell) {
    const next = toSortable(value);
    if (compareSortables(next, best, descending) < 0) best = next;
  }
  return best;
}
