import type { Metric } from '../../observe/observable.js';
import { recordsBetween } from '../../transport/records-between.js';
import type { ConsumerContext } from './consumer-context.js';
import type { ConsumerStats } from './consumer-options.js';
import { UNKNOWN, type Cursor } from './cursor.js';

export const CONSUMER_METRICS: Metric<ConsumerStats>[] = [
  { name: 'records', kind: 'counter', unit: '{record}', read: (stats) => stats.records },
  { name: 'bytes', kind: 'counter', unit: 'By', read: (stats) => stats.bytes },
  { name: 'lag.records', kind: 'gauge', unit: '{record}', read: (stats) => stats.lagRecords },
  { name: 'lag.time', kind: 'gauge', unit: 's', read: (stats) => stats.lagSeconds },
  { name: 'buffered', kind: 'gauge', unit: 'By', read: (stats) => stats.bufferedBytes },
  { name: 'retries', kind: 'counter', unit: '{retry}', read: (stats) => stats.retries },
  { name: 'rebalances', kind: 'counter', unit: '{rebalance}', read: (stats) => stats.rebalances },
];

export function lagOf(cursor: Cursor): number {
  if (cursor.finished === UNKNOWN) return 0;
  return recordsBetween(cursor.feed.route.transport, cursor, cursor.finished, cursor.endOffset);
}

/** Works out the figures that follow from the cursors and the inbox. */
export function progressStats(
  { inbox, clock }: ConsumerContext,
  cursors: readonly Cursor[],
): Omit<ConsumerStats, 'health' | 'retries' | 'rebalances'> {
  const nextTimestamps = new Map<Cursor, number>();
  let bufferedBytes = 0;
  for (const { cursor, batch, index } of inbox.queued) {
    if (!batch) continue;
    bufferedBytes += batch.slice(index).span;
    if (!nextTimestamps.has(cursor)) nextTimestamps.set(cursor, batch.timestampAt(index));
  }
  const partitions = cursors.map((cursor) => {
    const lagRecords = lagOf(cursor);
    const timestamp = nextTimestamps.get(cursor) ?? cursor.timestamp;
    const ageMs = lagRecords > 0 && timestamp >= 0 ? Math.max(clock.now() - timestamp, 0) : 0;
    return {
      ...cursor.named,
      lagRecords,
      lagSeconds: ageMs / 1000,
      paused: cursor.feed.isPaused(cursor),
    };
  });
  return {
    records: inbox.records.total,
    bytes: inbox.bytes.total,
    recordsPerSecond: inbox.records.perSecond,
    bytesPerSecond: inbox.bytes.perSecond,
    lagRecords: partitions.reduce((sum, { lagRecords }) => sum + lagRecords, 0),
    lagSeconds: partitions.reduce((most, { lagSeconds }) => Math.max(most, lagSeconds), 0),
    bufferedBytes,
    partitions,
  };
}
