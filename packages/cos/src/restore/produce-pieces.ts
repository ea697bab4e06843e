import { BatchBuilder, type RecordBatch, type TopicPartition, type Writer } from '@millrace/core';
import { mapAhead, Pacer } from '../concurrency.js';
import type { Selection } from './options.js';
import type { Piece } from './pieces.js';

const BATCHES_IN_FLIGHT = 8;

export interface Production {
  writer: Writer;
  target: TopicPartition;
  maxBatchBytes: number;
  selection: Selection;
  signal: AbortSignal | undefined;
}

/** Appends the selected records of the pieces, in order, and counts them. */
export async function producePieces(
  pieces: readonly Piece[],
  production: Production,
): Promise<{ records: number; bytes: number }> {
  const pacer = new Pacer(production.signal);
  const total = { records: 0, bytes: 0 };
  const appends = mapAhead(batchesOf(pieces, production), BATCHES_IN_FLIGHT, async (batch) => {
    const size = { records: batch.length, bytes: batch.byteLength };
    await production.writer.append(production.target, batch);
    return size;
  });
  for await (const { records, bytes } of appends) {
    total.records += records;
    total.bytes += bytes;
    await pacer.did(bytes);
  }
  return total;
}

/** A batch that starts with the first selected record, if there is one. */
export function firstRecordOf(
  pieces: readonly Piece[],
  production: Production,
): RecordBatch | undefined {
  const [first] = batchesOf(pieces, { ...production, maxBatchBytes: 1 });
  return first?.build(production.target);
}

function* batchesOf(
  pieces: readonly Piece[],
  { selection, maxBatchBytes }: Production,
): Generator<BatchBuilder> {
  let batch = new BatchBuilder();
  for (const { segment, startOffset, endOffset } of pieces) {
    if (!segment) continue;
    const { lines } = segment;
    for (let i = 0, nextOffset = startOffset; lines.offsetAt(i) < endOffset; i++) {
      if (lines.offsetAt(i) < nextOffset) continue;
      nextOffset = lines.offsetAt(i) + 1;
      const record = lines.recordAt(i);
      const { timestamp } = record;
      if (timestamp < selection.fromTimestamp || timestamp >= selection.untilTimestamp) continue;
      if (batch.append(record, maxBatchBytes)) continue;
      if (batch.length > 0) yield batch;
      batch = new BatchBuilder(maxBatchBytes);
      batch.append(record);
    }
  }
  if (batch.length > 0) yield batch;
}
