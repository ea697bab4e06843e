import { PARTITIONS, READERS, type Reader, type Report, type Sample } from './workload/plan.js';

export interface Placed {
  readonly partition: number;
  readonly offset: number;
  readonly value: string;
}

type Acknowledgement = Report & { type: 'acknowledged' };
type Transaction = Report & { type: 'transaction' };

/** All that the workers have reported. */
export class Journal {
  readonly problems = new Set<string>();
  readonly acknowledged: Acknowledgement[] = [];
  /** By their first value. */
  readonly transactions = new Map<string, Transaction>();
  /** What one consumer was handed of one partition, from one assignment until the next. */
  readonly spells: Placed[][] = [];
  readonly samples: Sample[] = [];
  readonly counts = { repeats: 0, replays: 0, retries: 0, rebalances: 0 };
  /** Told of each report. */
  readonly listeners = new Set<(worker: string, report: Report) => void>();
  private readonly openSpells = new Map<string, Placed[]>();
  private readonly nextOffsets = new Map<string, number>();
  private readonly owned = new Map<string, Set<number>>();
  private lastCommittedSentAt = 0;

  record(worker: string, report: Report): void {
    switch (report.type) {
      case 'acknowledged':
        this.acknowledged.push(report);
        break;
      case 'transaction':
        this.transactions.set(report.values[0] ?? '', report);
        if (report.outcome === 'committed') this.lastCommittedSentAt = report.sentAt;
        break;
      case 'consumed':
        if (report.offset < this.nextOffset('consumer', report.partition)) this.counts.repeats++;
        this.spellOf(worker, report.partition).push(report);
        this.advance('consumer', report.partition, report.offset + 1);
        break;
      case 'progress':
        this.advance(report.reader, report.partition, report.nextOffset);
        break;
      case 'assigned':
        this.counts.rebalances++;
        for (const partition of report.partitions) {
          this.partitionsOf(worker, report.reader).add(partition);
          if (report.reader === 'consumer') this.openSpells.delete(`${worker} ${partition}`);
        }
        break;
      case 'revoked':
      case 'lost':
        for (const each of report.partitions) this.partitionsOf(worker, report.reader).delete(each);
        break;
      case 'replayed':
        this.counts.replays++;
        break;
      case 'retry':
        this.counts.retries++;
        break;
      case 'failure':
        this.problems.add(`${report.source} failed with ${report.error}`);
        break;
      case 'sample':
        this.samples.push(report);
    }
    for (const listener of this.listeners) listener(worker, report);
  }

  nextOffset(reader: Reader, partition: number): number {
    return this.nextOffsets.get(`${reader} ${partition}`) ?? 0;
  }

  partitionsOf(worker: string, reader: Reader): Set<number> {
    const partitions = this.owned.get(`${worker} ${reader}`) ?? new Set();
    this.owned.set(`${worker} ${reader}`, partitions);
    return partitions;
  }

  /**
   * Gives a function that names those who have not yet, in every partition, dealt with a record
   * that was sent after `time`. Call this no later than `time`.
   */
  laggardsSince(time: number): () => string[] {
    const markers = new Map<number, number>();
    let seen = this.acknowledged.length;
    return () => {
      for (const { partition, offset, sentAt } of this.acknowledged.slice(seen)) {
        if (sentAt >= time && !markers.has(partition)) markers.set(partition, offset);
      }
      seen = this.acknowledged.length;
      if (markers.size < PARTITIONS.length) return ['producer'];
      const behind = READERS.filter((reader) =>
        [...markers].some(([partition, offset]) => this.nextOffset(reader, partition) <= offset),
      );
      return this.lastCommittedSentAt < time ? ['transactions', ...behind] : behind;
    };
  }

  private advance(reader: Reader, partition: number, nextOffset: number): void {
    const furthest = Math.max(nextOffset, this.nextOffset(reader, partition));
    this.nextOffsets.set(`${reader} ${partition}`, furthest);
  }

  private spellOf(worker: string, partition: number): Placed[] {
    let spell = this.openSpells.get(`${worker} ${partition}`);
    if (!spell) {
      this.openSpells.set(`${worker} ${partition}`, (spell = []));
      this.spells.push(spell);
    }
    return spell;
  }
}
