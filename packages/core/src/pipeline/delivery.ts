import { messageOf, MillraceError } from '../errors.js';
import type { Monitor } from './monitor.js';
import { Rejects } from './rejects.js';
import type { Segment, Sink, WriteContext } from './sink.js';
import { transformSegment, type Transform } from './transform.js';

export interface Delivery {
  sink: Sink;
  /** The one that the user named. */
  deadLetter?: Sink | undefined;
  transform?: Transform | undefined;
  monitor: Monitor;
  signal: AbortSignal;
  /** Wraps each attempt, so that no place is held between attempts. */
  admit?: (attempt: () => Promise<void>) => Promise<void>;
}

/** Resolves once the segment and its rejects are durable. */
export async function deliver(segment: Segment, delivery: Delivery): Promise<void> {
  const { sink, monitor, signal, admit } = delivery;
  const isOutage = (error: unknown): boolean | undefined => sink.isRetriable?.(error);
  try {
    await monitor.retry({ operation: 'write', signal, isOutage }, (attempt) => {
      const work = (): Promise<void> =>
        monitor.watch(signal, attemptDelivery(segment, attempt, delivery));
      return admit ? admit(work) : work();
    });
  } catch (cause) {
    if (cause instanceof MillraceError || signal.aborted) throw cause;
    const { topic, partition, startOffset, endOffset } = segment;
    throw new MillraceError(
      'SINK_FAILED',
      `The sink keeps failing on ${topic} partition ${partition}, offsets ${startOffset} to ` +
        `${endOffset - 1}, which the next run offers again. If this is an outage, say so in the ` +
        `sink's isRetriable. It threw: ${messageOf(cause)}`,
      { cause },
    );
  }
}

async function attemptDelivery(read: Segment, attempt: number, delivery: Delivery): Promise<void> {
  const { sink, transform, monitor, signal } = delivery;
  const deadLetter = delivery.deadLetter ?? sink.deadLetter;
  const rejects = new Rejects();
  const segment = transform
    ? await transformSegment(read, {
        transform,
        monitor,
        signal,
        rejects: delivery.deadLetter && rejects,
      })
    : read;

  let flushed: Promise<void> | undefined;
  // Kept, as a sink that swallows it must not lose the record.
  let refusal: MillraceError | undefined;
  const context: WriteContext = {
    signal,
    attempt,
    reject(batch, index, reason) {
      const offset = batch.offsetAt(index);
      if (deadLetter && !flushed) {
        rejects.add(offset, reason);
        return;
      }
      const record = `${read.topic} partition ${read.partition} offset ${offset}`;
      throw (refusal ??= deadLetter ? rejectedLate(record) : nowhereToGo(record, reason));
    },
    flushRejects() {
      if (refusal) return Promise.reject(refusal);
      return (flushed ??= flush());
    },
  };
  async function flush(): Promise<void> {
    if (!deadLetter || rejects.size === 0) return;
    await deliver(rejects.toSegment(read, segment), { sink: deadLetter, monitor, signal });
  }

  if (segment.batches.length > 0 || sink.storedRanges) await sink.write(segment, context);
  await context.flushRejects();
  for (const entry of rejects.summary(read)) monitor.rejected(entry);
}

function nowhereToGo(record: string, reason: string): MillraceError {
  return new MillraceError(
    'RECORD_REJECTED',
    `The sink cannot take ${record}: ${reason}. Give the pipeline a deadLetter sink, or mend or ` +
      'drop such records in its transform.',
  );
}

function rejectedLate(record: string): MillraceError {
  return new MillraceError(
    'SINK_MISUSE',
    `A sink rejected ${record} after flushRejects. Call that once all rejects are known.`,
  );
}
