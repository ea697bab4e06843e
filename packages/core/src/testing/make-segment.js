import { segmentOf } from '../pipeline/segment.js';
import { BatchBuilder } from '../records/batch-builder.js';
/**
 * Makes a segment from plain values, to call a sink with in a unit test.
 * @example
 * makeSegment(['{"id":1}', { key: 'k', value: null }], { topic: 'orders', startOffset: 10 });
 */
export function makeSegment(records, fields = {}) {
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
/** A context that only collects what is rejected. */
export function makeWriteContext(signal = new AbortController().signal) {
  const rejects = [];
  return {
    signal,
    attempt: 1,
    rejects,
    reject: (batch, index, reason) => void rejects.push({ message: batch.at(index), reason }),
    flushRejects: () => Promise.resolve(),
  };
}
