import type { BatchBuilder } from '../records/batch-builder.js';
import type { TopicPartition } from '../records/message.js';
import { RecordBatch } from '../records/record-batch.js';
import type { Isolation, OffsetQuery, ReadProgress } from '../transport/transport.js';

/** Shared by all the entries of one transaction. It has no outcome while it is open. */
export interface TransactionTag {
  outcome?: 'commit' | 'abort';
}

interface Entry {
  nextOffset: number;
  /** A marker has none, nor has an entry that compaction emptied. */
  batch: RecordBatch | undefined;
  readonly leaderEpoch: number;
  readonly transaction?: TransactionTag;
}

export interface ReadLimits {
  isolation: Isolation;
  maxBytes: number;
  maxRecords: number;
}

/** One partition's records, markers and leader epochs. */
export class PartitionLog {
  startOffset = 0;
  endOffset = 0;
  /** Called at each change. */
  readonly watchers = new Set<() => void>();
  private entries: Entry[] = [];
  /** Where each leader epoch starts. The index is the epoch. */
  private epochStarts = [0];
  /** The first offset of each open transaction. */
  private readonly openTransactions = new Map<TransactionTag, number>();

  constructor(readonly source: TopicPartition) {}

  /** Returns the offset of the first record. */
  append(records: BatchBuilder, transaction?: TransactionTag): number {
    const baseOffset = this.endOffset;
    if (records.length === 0) return baseOffset;
    // In Node's shared pool, what a batch counts for in a memory budget would differ from run to run.
    const batch = RecordBatch.concat([records.build(this.source, baseOffset)]);
    if (transaction && !this.openTransactions.has(transaction))
      this.openTransactions.set(transaction, baseOffset);
    this.push(batch.offsetAt(batch.length - 1) + 1, batch, transaction);
    return baseOffset;
  }

  appendMarker(transaction: TransactionTag): void {
    this.openTransactions.delete(transaction);
    this.push(this.endOffset + 1);
  }

  latest(isolation: Isolation): number {
    if (isolation === 'read_uncommitted') return this.endOffset;
    return Math.max(this.startOffset, Math.min(this.endOffset, ...this.openTransactions.values()));
  }

  offsetFor(at: OffsetQuery, isolation: Isolation): number {
    if (at === 'earliest') return this.startOffset;
    const latest = this.latest(isolation);
    if (at === 'latest') return latest;
    for (const { batch } of this.entries) {
      const index = batch?.timestamps.findIndex((timestamp) => timestamp >= at.timestamp) ?? -1;
      if (batch && index >= 0) return Math.min(batch.offsetAt(index), latest);
    }
    return latest;
  }

  /** Up to where the log still holds what was read under this epoch. */
  endOfEpoch(leaderEpoch: number): number {
    return (leaderEpoch < 0 ? undefined : this.epochStarts[leaderEpoch + 1]) ?? this.endOffset;
  }

  /** Gives nothing when no offset from here on is readable yet. */
  read(
    startOffset: number,
    { isolation, maxBytes, maxRecords }: ReadLimits,
  ): ReadProgress | undefined {
    const endOffset = this.latest(isolation);
    if (startOffset >= endOffset) return undefined;
    let index = this.indexOf(startOffset);
    const leaderEpoch = this.entries[index]?.leaderEpoch ?? -1;
    const batches: RecordBatch[] = [];
    let nextOffset = startOffset;
    for (
      let bytes = 0, records = 0;
      nextOffset < endOffset && bytes < maxBytes && records < maxRecords;
    ) {
      const entry = this.entries[index++];
      if (entry?.leaderEpoch !== leaderEpoch) break;
      nextOffset = entry.nextOffset;
      if (
        !entry.batch ||
        (isolation === 'read_committed' && entry.transaction?.outcome === 'abort')
      )
        continue;
      const first = entry.batch.indexFrom(startOffset);
      const end = Math.min(entry.batch.length, first + maxRecords - records);
      if (end < entry.batch.length) nextOffset = entry.batch.offsetAt(end);
      if (end === first) continue;
      const batch = entry.batch.slice(first, end);
      batches.push(batch);
      bytes += batch.span;
      records += batch.length;
    }
    return { ...this.source, batches, startOffset, nextOffset, endOffset, leaderEpoch };
  }

  /** What a read_committed reader would get from the start. */
  committedBatches(): RecordBatch[] {
    const limits = {
      isolation: 'read_committed',
      maxBytes: Infinity,
      maxRecords: Infinity,
    } as const;
    const results = [];
    for (
      let result = this.read(this.startOffset, limits);
      result;
      result = this.read(result.nextOffset, limits)
    ) {
      results.push(result);
    }
    return results.flatMap(({ batches }) => batches);
  }

  /** Keeps the last committed record of each key, and those with no key. */
  compact(): void {
    const stableOffset = this.latest('read_committed');
    const seen = new Set<string>();
    for (const entry of this.entries.toReversed()) {
      const { batch, transaction, nextOffset } = entry;
      if (!batch || nextOffset > stableOffset) continue;
      const kept = [];
      for (let i = batch.length - 1; i >= 0 && transaction?.outcome !== 'abort'; i--) {
        const key = batch.keyAt(i)?.toString('latin1');
        if (key === undefined || !seen.has(key)) kept.push(i);
        if (key !== undefined) seen.add(key);
      }
      if (kept.length < batch.length)
        entry.batch = kept.length > 0 ? batch.select(kept.reverse()) : undefined;
    }
  }

  deleteBefore(offset: number): void {
    this.startOffset = Math.max(this.startOffset, Math.min(offset, this.endOffset));
    this.entries = this.entries.slice(this.indexOf(this.startOffset));
    const [first] = this.entries;
    if (first) first.batch = first.batch?.slice(first.batch.indexFrom(this.startOffset));
    this.notify();
  }

  /** Starts a leader epoch at `offset`, and drops whatever lay at or after it. */
  electLeader(offset: number): void {
    const end = Math.max(this.startOffset, Math.min(offset, this.endOffset));
    this.entries.length = end === this.startOffset ? 0 : this.indexOf(end - 1) + 1;
    const last = this.entries.at(-1);
    if (last) {
      last.nextOffset = end;
      last.batch = last.batch?.slice(0, last.batch.indexFrom(end));
    }
    for (const [transaction, first] of this.openTransactions) {
      if (first >= end) this.openTransactions.delete(transaction);
    }
    this.epochStarts = [...this.epochStarts.map((start) => Math.min(start, end)), end];
    this.endOffset = end;
    this.notify();
  }

  notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  private push(nextOffset: number, batch?: RecordBatch, transaction?: TransactionTag): void {
    this.entries.push({ nextOffset, batch, transaction, leaderEpoch: this.epochStarts.length - 1 });
    this.endOffset = nextOffset;
    this.notify();
  }

  /** The entry that covers an offset. */
  private indexOf(offset: number): number {
    let low = 0;
    for (let high = this.entries.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((this.entries[middle]?.nextOffset ?? Infinity) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
