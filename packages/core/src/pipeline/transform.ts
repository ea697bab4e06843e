import { setImmediate as nextTurn } from 'node:timers/promises';
import { isRetriable, messageOf, MillraceError } from '../errors.js';
import { BatchBuilder } from '../records/batch-builder.js';
import type { Bytes, HeadersInput, Message } from '../records/message.js';
import type { RecordBatch } from '../records/record-batch.js';
import type { Monitor } from './monitor.js';
import type { Rejects } from './rejects.js';
import { segmentOf } from './segment.js';
import type { Segment } from './sink.js';

/** The event loop gets a turn after this many records, or about this many bytes. */
const RECORDS_PER_TURN = 1024;
const BYTES_PER_TURN = 256 * 1024;

/** A field that is left out keeps its value. The topic, partition and offset never change. */
export interface Transformed {
  value: Bytes | null;
  key?: Bytes | null;
  headers?: HeadersInput;
  timestamp?: number;
}

/**
 * Maps a record, or drops it with null. It must be a pure function of the record, as a replay calls
 * it again. Mark an outage with `retriable: true` on what you throw.
 */
export type Transform = (message: Message) => Transformed | null | Promise<Transformed | null>;

export interface TransformOptions {
  transform: Transform;
  monitor: Monitor;
  signal: AbortSignal;
  /** Takes the records that the transform throws on. Without it, they stop the run. */
  rejects: Rejects | undefined;
}

export async function transformSegment(
  segment: Segment,
  options: TransformOptions,
): Promise<Segment> {
  const batches = [];
  for (const batch of segment.batches) {
    const step = Math.min(
      Math.ceil((batch.length * BYTES_PER_TURN) / batch.span),
      RECORDS_PER_TURN,
    );
    for (let start = 0; start < batch.length; start += step) {
      const transformed = await transformBatch(batch.slice(start, start + step), options);
      if (transformed.length > 0) batches.push(transformed);
      await nextTurn();
      options.signal.throwIfAborted();
    }
  }
  return segmentOf({ ...segment, batches });
}

async function transformBatch(batch: RecordBatch, options: TransformOptions): Promise<RecordBatch> {
  const { transform } = options;
  const builder = new BatchBuilder(Math.ceil(batch.span * 1.125));
  for (let index = 0; index < batch.length; index++) {
    const message = batch.at(index);
    let result;
    try {
      result = transform(message);
      if (isThenable(result)) result = await result;
    } catch (error) {
      result = await afterThrow(error, batch, index, options);
    }
    if (result === null) continue;
    try {
      const { value, key = message.key, headers = message.headers } = result;
      const timestamp = result.timestamp ?? message.timestamp;
      builder.append({ value, key, headers, timestamp, offset: batch.offsetAt(index) });
    } catch (cause) {
      const remedy = 'It must return null, or a message whose value is text, bytes or null';
      throw failed(`returned something that is not a message for`, batch, index, remedy, cause);
    }
  }
  return builder.build(batch);
}

async function afterThrow(
  firstError: unknown,
  batch: RecordBatch,
  index: number,
  { transform, monitor, signal, rejects }: TransformOptions,
): Promise<Transformed | null> {
  let cause = firstError;
  if (isRetriable(firstError) || !rejects) {
    try {
      const policy = { operation: 'transform', signal, unknownAttempts: rejects && 1 } as const;
      return await monitor.retry(policy, (attempt) => {
        if (attempt === 1) throw firstError;
        return transform(batch.at(index));
      });
    } catch (error) {
      signal.throwIfAborted();
      cause = error;
    }
  }
  if (!rejects) {
    const remedy = 'Mend the transform, or name a deadLetter that may see untransformed records';
    throw failed('threw on', batch, index, remedy, cause);
  }
  rejects.addUntransformed(batch.offsetAt(index), messageOf(cause));
  return null;
}

// A promise from another realm, as under Jest, is not an instance of this realm's.
function isThenable<T>(value: T | Promise<T>): value is Promise<T> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function';
}

function failed(
  what: string,
  batch: RecordBatch,
  index: number,
  remedy: string,
  cause: unknown,
): MillraceError {
  const record = `${batch.topic} partition ${batch.partition} offset ${batch.offsetAt(index)}`;
  return new MillraceError('TRANSFORM_FAILED', `The transform ${what} ${record}. ${remedy}.`, {
    cause,
  });
}
