import { isDeepStrictEqual } from 'node:util';
import type { RecordBatch, Transport } from '@millrace/core';

/**
 * Whether a partition's first committed record at or after the time of a batch's first is that same
 * record, as an earlier restore would have left it. False where the client may not read the topic.
 */
export async function isAlreadyThere(transport: Transport, batch: RecordBatch): Promise<boolean> {
  const target = { topic: batch.topic, partition: batch.partition };
  const timestamp = Math.max(batch.timestampAt(0), 0);
  const [end = 0] = await transport.listOffsets([target], 'latest', 'read_committed');
  const [offset = end] = await transport.listOffsets([target], { timestamp }, 'read_committed');
  if (offset >= end) return false;

  const reader = transport.openReader({ isolation: 'read_committed' });
  try {
    reader.seek({ ...target, offset });
    for (let results; (results = await reader.next()).length > 0;) {
      for (const result of results) {
        if (result.error) return false;
        const [found] = result.batches;
        if (found) return isDeepStrictEqual(firstOf(found), firstOf(batch));
        if (result.nextOffset >= end) return false;
      }
    }
    return false;
  } finally {
    await reader.close();
  }
}

function firstOf(batch: RecordBatch): unknown[] {
  return [batch.timestampAt(0), batch.keyAt(0), batch.valueAt(0), batch.headersAt(0)];
}
