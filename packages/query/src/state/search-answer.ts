import type { SearchPlan, SortKey } from '../language/plan.js';
import type { Cell } from '../scan/cell.js';
import type { Chunk } from '../scan/chunk.js';
import { compareSortables, quoteLongIntegers, toSortable, type Sortable } from '../values.js';
import type { Answer, Collector } from './answer.js';
import type { Account } from './budget.js';
import { FirstInOrder } from './first-in-order.js';
import { keepFields } from './keep-fields.js';

const HIT_BYTES = 500;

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
export class SearchAnswer implements Answer<Hit> {
  private hits: FirstInOrder<Hit>;
  private bytes = 0;
  private chargedCount = 0;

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
      const fresh: Hit[] = [];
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
        if (this.hits.offer(hit)) fresh.push(hit);
      }
      // Sorting first spares the text of hits that this same chunk has beaten.
      const kept =
        fresh.length > this.plan.limit
          ? this.hits.sorted().filter(({ json }) => json === undefined)
          : fresh;
      for (const hit of kept) hit.json = this.jsonOf(batch.textAt(hit.index) ?? '');
      this.charge(kept);
    };
  }

  take(): readonly Hit[] {
    const hits = this.hits.sorted();
    this.hits = this.noHits();
    this.bytes = 0;
    this.chargedCount = 0;
    return hits;
  }

  merge(hits: readonly Hit[]): void {
    this.charge(hits.filter((hit) => this.hits.offer(hit)));
  }

  render(): string {
    this.refundBeaten();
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

  private charge(hits: readonly Hit[]): void {
    this.chargedCount += hits.length;
    if (this.chargedCount > 2 * this.plan.limit) this.refundBeaten();
    else this.setBytes(this.bytes + bytesOf(hits));
  }

  private refundBeaten(): void {
    const hits = this.hits.sorted();
    this.chargedCount = hits.length;
    this.setBytes(bytesOf(hits));
  }

  private setBytes(bytes: number): void {
    this.account.spend(bytes - this.bytes);
    this.bytes = bytes;
  }
}

function bytesOf(hits: readonly Hit[]): number {
  return hits.reduce((sum, hit) => sum + HIT_BYTES + (hit.json?.length ?? 0), 0);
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
