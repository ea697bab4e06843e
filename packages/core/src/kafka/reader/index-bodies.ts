import type { TopicPartition } from '../../records/message.js';
import type { RecordBatch } from '../../records/record-batch.js';
import { indexRecords, type RecordRun } from '../../records/record-indexer.js';
import { corruptBatch } from './read-errors.js';

export interface BatchBody extends RecordRun {
  /** The fetched bytes, or what this batch expanded to. */
  buffer: Buffer;
  nextOffset: number;
}

export interface Indexed {
  /** Of the bodies before the first that is corrupt. */
  batch: RecordBatch | undefined;
  corrupt?: { offset: number; error: unknown };
}

/** Makes one `RecordBatch` of many of Kafka's batches, however small they are. */
export function indexBodies(source: TopicPartition, bodies: readonly BatchBody[]): Indexed {
  try {
    return { batch: indexTogether(source, bodies) };
  } catch (error) {
    for (const [index, body] of bodies.entries()) {
      try {
        indexTogether(source, [body]);
      } catch (error) {
        const batch = indexTogether(source, bodies.slice(0, index));
        return { batch, corrupt: { offset: body.baseOffset, error } };
      }
    }
    throw error;
  }
}

function indexTogether(
  source: TopicPartition,
  bodies: readonly BatchBody[],
): RecordBatch | undefined {
  const shared = bodies[0]?.buffer;
  if (!shared) return undefined;
  const batch = bodies.every((body) => body.buffer === shared)
    ? indexRecords(source, shared, bodies)
    : indexCopies(source, bodies);
  let count = 0;
  for (const body of bodies) {
    count += body.count;
    if (body.count > 0 && batch.offsetAt(count - 1) >= body.nextOffset) {
      const { topic, partition } = source;
      throw corruptBatch(
        { topic, partition, offset: body.baseOffset },
        'holds offsets past its end',
      );
    }
  }
  return batch;
}

function indexCopies(source: TopicPartition, bodies: readonly BatchBody[]): RecordBatch {
  const buffer = Buffer.allocUnsafe(bodies.reduce((sum, body) => sum + body.end - body.start, 0));
  let end = 0;
  const moved = bodies.map((body) => {
    const start = end;
    end += body.buffer.copy(buffer, start, body.start, body.end);
    return { ...body, start, end };
  });
  return indexRecords(source, buffer, moved);
}
