import { segmentOf, type SegmentFields } from '../pipeline/segment.js';
import type { Segment, WriteContext } from '../pipeline/sink.js';
import { BatchBuilder, type RecordInput } from '../records/batch-builder.js';
import type { Bytes, Message } from '../records/message.js';

/** A value alone, or a record whose timestamp (default 0) and offset are optional. */
export type TestRecord = Bytes | null | (Omit<RecordInput, 'timestamp'> & { timestamp?: number });

/**
 * Makes a segment from plain values, to call a sink with in a unit test.
 * @example
 * makeSegment(['{"id":1}', { key: 'k', value: null }], { topic: 'orders', startOffset: 10 });
 */
export function makeSegment(
  records: readonly TestRecord[],
  fields: Partial<Omit<SegmentFields, 'batches'>> = {},
): Segment {
  const { topic = 'test', topicId = 'testid', partition = 0, startOffset = 0 } = fields;
  const builder = new BatchBuilder();
  let nextOffset = startOffset;
  for (const given of records) {
    const isValue = given === null || typeof given === 'string' || ArrayBuffer.isView(given);
    const record = { timestamp: 0, offset: nextOffset, ...(isValue ? { value: given } : given) };
    builder.append(record);
    nextOffset = record.offset + 1;
  }
  const batches = records.length > 0 ? [builder.build({ topic, partition })] : [];
  const defaults = { endOffset: nextOffset, cutAt: 0, replayed: false };
  return segmentOf({ ...defaults, ...fields, topic, topicId, partition, startOffset, batches });
}

export interface TestWriteContext extends WriteContext {
  readonly rejects: readonly { message: Message; reason: string }[];
}

/** A context that only collects what is rejected. */
export function makeWriteContext(
  signal: AbortSignal = new AbortController().signal,
): TestWriteContext {
  const rejects: { message: Message; reason: string }[] = [];
  return {
    signal,
    attempt: 1,
    rejects,
    reject: (batch, index, reason) => void rejects.push({ message: batch.at(index), reason }),
    flushRejects: () => Promise.resolve(),
  };
}
