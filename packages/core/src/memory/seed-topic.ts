import { partitionForKey } from '../client/producer/murmur2.js';
import { BatchBuilder } from '../records/batch-builder.js';
import type { Bytes, HeadersInput } from '../records/message.js';
import type { MemoryCluster } from './memory-cluster.js';
import type { PartitionLog } from './partition-log.js';

const BATCH_BYTES = 64 * 1024;

/** A value alone, or a whole record. Its timestamp is by default the clock's. */
export type MemoryRecord =
  | Bytes
  | null
  | {
      value: Bytes | null;
      key?: Bytes | null;
      headers?: HeadersInput;
      timestamp?: number;
      partition?: number;
    };

/** Puts records straight into a topic's logs, past any fault or size limit. */
export function seedTopic(
  cluster: MemoryCluster,
  topic: string,
  records: Iterable<MemoryRecord>,
): void {
  const { logs } = cluster.topic(topic);
  const now = cluster.clock.now();
  const open = new Map<PartitionLog, BatchBuilder>();
  let turn = logs.reduce((sum, log) => sum + log.endOffset, 0);
  const place = (key: Bytes | null): number =>
    key === null ? turn++ % logs.length : partitionForKey(key, logs.length);
  // A string is iterable too, but nobody means a record for each character.
  for (const given of typeof records === 'string' ? [records] : records) {
    const isValue = typeof given !== 'object' || given === null || ArrayBuffer.isView(given);
    const record: Extract<MemoryRecord, { value: unknown }> = isValue ? { value: given } : given;
    const { value, key = null, headers, timestamp = now, partition = place(key) } = record;
    const log = cluster.log({ topic, partition });
    const builder = open.get(log) ?? new BatchBuilder();
    builder.append({ key, value, headers, timestamp });
    open.set(log, builder);
    if (builder.byteLength < BATCH_BYTES) continue;
    log.append(builder);
    open.delete(log);
  }
  for (const [log, builder] of open) log.append(builder);
}
