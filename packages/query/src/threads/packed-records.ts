// offsets:f64[n] timestamps:f64[n] keyStarts keyLengths valueStarts valueLengths ends:i32[n] bytes

import { RecordBatch, type TopicPartition } from '@millrace/core';

const COLUMN_BYTES = 2 * 8 + 5 * 4;

/** Records in one block of memory, which goes to a worker and comes back to be used again. */
export interface PackedRecords extends TopicPartition {
  readonly length: number;
  readonly memory: ArrayBuffer;
}

/** Copies batches of one partition, into `spare` if that is large enough. */
export function pack(
  batches: readonly [RecordBatch, ...RecordBatch[]],
  spare: ArrayBuffer | undefined,
): PackedRecords {
  const length = batches.reduce((sum, batch) => sum + batch.length, 0);
  const size = batches.reduce((sum, batch) => sum + batch.span, length * COLUMN_BYTES);
  const memory = spare && spare.byteLength >= size ? spare : new ArrayBuffer(size + (size >> 3));
  const packed = { topic: batches[0].topic, partition: batches[0].partition, length, memory };
  const copy = unpack(packed);
  let row = 0;
  let position = 0;
  for (const batch of batches) {
    copy.offsets.set(batch.offsets, row);
    copy.timestamps.set(batch.timestamps, row);
    copy.keyLengths.set(batch.keyLengths, row);
    copy.valueLengths.set(batch.valueLengths, row);
    const start = batch.keyStarts[0] ?? 0;
    const shift = position - start;
    for (let i = 0; i < batch.length; i++, row++) {
      copy.keyStarts[row] = (batch.keyStarts[i] ?? 0) + shift;
      copy.valueStarts[row] = (batch.valueStarts[i] ?? 0) + shift;
      copy.ends[row] = (batch.ends[i] ?? 0) + shift;
    }
    position += batch.buffer.copy(copy.buffer, position, start, start + batch.span);
  }
  return packed;
}

/** A view, not a copy. */
export function unpack(packed: PackedRecords): RecordBatch {
  const { length, memory } = packed;
  const integers = (index: number): Int32Array =>
    new Int32Array(memory, length * (16 + 4 * index), length);
  return new RecordBatch(packed, Buffer.from(memory, length * COLUMN_BYTES), {
    offsets: new Float64Array(memory, 0, length),
    timestamps: new Float64Array(memory, length * 8, length),
    keyStarts: integers(0),
    keyLengths: integers(1),
    valueStarts: integers(2),
    valueLengths: integers(3),
    ends: integers(4),
  });
}
