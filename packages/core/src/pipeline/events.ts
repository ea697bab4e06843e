import type { Health, LogLevel, Metric } from '../observe/observable.js';
import type { TopicPartition } from '../records/message.js';

export type RetriedOperation = 'connect' | 'group' | 'read' | 'commit' | 'transform' | 'write';

export interface PipelineEvents {
  assigned: { partitions: readonly TopicPartition[] };
  revoked: { partitions: readonly TopicPartition[] };
  /** Taken away without a flush. Their next owner replays what was under way. */
  lost: { partitions: readonly TopicPartition[] };
  /** A segment is durable. */
  written: TopicPartition & {
    id: string;
    startOffset: number;
    endOffset: number;
    records: number;
    bytes: number;
    replayed: boolean;
  };
  /** Records of a segment are durable in the dead letter. */
  rejected: TopicPartition & { reason: string; count: number; firstOffset: number };
  retry: { operation: RetriedOperation; attempt: number; error: unknown };
  /** The run goes on, but a rewind may store records twice. */
  storedRangesUnavailable: TopicPartition & { error: unknown };
  /** Only with `onDataLoss: 'continue'`. */
  dataLoss: TopicPartition & { error: Error };
  /** These were left unflushed. Nothing is lost: their next owner replays them. */
  flushTimedOut: { partitions: readonly TopicPartition[] };
}

export const EVENT_LEVELS: Record<keyof PipelineEvents, LogLevel> = {
  assigned: 'info',
  revoked: 'info',
  lost: 'warn',
  written: 'debug',
  rejected: 'warn',
  retry: 'warn',
  storedRangesUnavailable: 'warn',
  dataLoss: 'error',
  flushTimedOut: 'warn',
};

export interface PartitionStats extends TopicPartition {
  /** All before it is durable. */
  offset: number;
  endOffset: number;
  /** In offsets, so it also counts transaction markers and compacted gaps. */
  lagRecords: number;
  /** The age of the oldest record that is read and not durable, or else of the last one written. */
  lagSeconds: number;
}

export interface PipelineStats {
  health: Health;
  /** In segments that are durable, rejected and dropped records included. */
  records: number;
  bytes: number;
  segments: number;
  recordsPerSecond: number;
  bytesPerSecond: number;
  /** The sum over this process's partitions. */
  lagRecords: number;
  /** The worst of this process's partitions. */
  lagSeconds: number;
  /** Held by segments that are open or being written. */
  bufferedBytes: number;
  retries: number;
  rebalances: number;
  /** Counts of records, by reason. */
  rejects: Record<string, number>;
  partitions: PartitionStats[];
}

export const PIPELINE_METRICS: readonly Metric<PipelineStats>[] = [
  { name: 'records', kind: 'counter', unit: '{record}', read: (stats) => stats.records },
  { name: 'bytes', kind: 'counter', unit: 'By', read: (stats) => stats.bytes },
  { name: 'segments', kind: 'counter', unit: '{segment}', read: (stats) => stats.segments },
  { name: 'retries', kind: 'counter', unit: '{retry}', read: (stats) => stats.retries },
  { name: 'rebalances', kind: 'counter', unit: '{rebalance}', read: (stats) => stats.rebalances },
  {
    name: 'rejects',
    kind: 'counter',
    unit: '{record}',
    read: (stats) => Object.values(stats.rejects).reduce((sum, count) => sum + count, 0),
  },
  { name: 'lag.records', kind: 'gauge', unit: '{record}', read: (stats) => stats.lagRecords },
  { name: 'lag.seconds', kind: 'gauge', unit: 's', read: (stats) => stats.lagSeconds },
  { name: 'buffered', kind: 'gauge', unit: 'By', read: (stats) => stats.bufferedBytes },
  {
    name: 'healthy',
    kind: 'gauge',
    unit: '1',
    read: (stats) => Number(stats.health === 'healthy'),
  },
];
