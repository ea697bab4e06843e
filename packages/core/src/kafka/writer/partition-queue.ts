import type { TopicPartition } from '../../records/message.js';
import { NO_PRODUCER, type PendingBatch, type Producer } from './pending-batch.js';

/** A broker remembers this many of a producer's batches, so only they can be sent again safely. */
export const MAX_IN_FLIGHT = 5;
const MAX_EPOCH = 0x7fff;
const SEQUENCE_LIMIT = 2 ** 31;
/** After this long, the broker is no longer taken to remember us. */
const CONFIRMATION_MS = 30_000;

export function sequenceAfter(sequence: number, count: number): number {
  return (sequence + count) % SEQUENCE_LIMIT;
}

/** One partition's batches in order, and the sequence numbers by which a broker drops repeats. */
export class PartitionQueue implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  readonly batches: PendingBatch[] = [];
  producer: Producer | undefined;
  /** The leader. A fault clears it, and nothing is sent until all in flight has returned. */
  address: string | undefined;
  /** It is being prepared, or waits to be. */
  isAside = false;
  inFlight = 0;
  attempt = 1;
  lastError: unknown;
  /** A numbered batch was given up, so the broker may find the next one out of order. */
  hasGap = false;
  mustRenumber = false;
  private readonly isTransactional: boolean;
  private nextSequence = 0;
  private confirmedAt = -Infinity;

  constructor({ topic, partition }: TopicPartition, isTransactional: boolean) {
    this.topic = topic;
    this.partition = partition;
    this.isTransactional = isTransactional;
  }

  /** Numbers all that is left afresh, under this producer. */
  adopt(producer: Producer | undefined): void {
    this.producer = producer;
    this.nextSequence = 0;
    this.hasGap = this.mustRenumber = false;
    for (const batch of this.batches) batch.sequence = undefined;
  }

  /** A higher epoch lets the sequence start again, and fences what is still on its way. */
  renumber(): void {
    const { producerId, producerEpoch } = this.producer ?? NO_PRODUCER;
    this.adopt(
      producerEpoch < MAX_EPOCH ? { producerId, producerEpoch: producerEpoch + 1 } : undefined,
    );
  }

  /** The batch that may be sent now, if any. */
  peek(now: number): PendingBatch | undefined {
    // A broker that knows nothing of us takes any sequence, so a second batch could pass a failed
    // first one. In a transaction a gap could not be mended, as the epoch is not ours to raise.
    const isGuarded =
      this.producer !== NO_PRODUCER &&
      !this.isTransactional &&
      now - this.confirmedAt < CONFIRMATION_MS;
    if (this.inFlight > 0 && !isGuarded) return undefined;
    for (let i = 0; i < MAX_IN_FLIGHT; i++) {
      const batch = this.batches[i];
      if (!batch?.isInFlight && !batch?.isSettled) return batch?.isCompressing ? undefined : batch;
    }
    return undefined;
  }

  dispatch(batch: PendingBatch): void {
    if (batch.sequence === undefined) {
      batch.seal(this.producer ?? NO_PRODUCER, this.nextSequence, this.isTransactional);
      this.nextSequence = sequenceAfter(this.nextSequence, batch.count);
    }
    batch.isInFlight = true;
    this.inFlight++;
  }

  land(batch: PendingBatch): void {
    batch.isInFlight = false;
    this.inFlight--;
  }

  confirm(): void {
    this.confirmedAt = performance.now();
    this.attempt = 1;
    this.lastError = undefined;
  }

  suspend(error: unknown): void {
    this.address = undefined;
    this.confirmedAt = -Infinity;
    this.lastError = error;
  }

  giveUp(batch: PendingBatch, error: unknown): void {
    batch.fail(error);
    if (batch.sequence === undefined) return;
    if (this.isTransactional && !batch.mayBeStored) this.nextSequence = batch.sequence;
    else this.hasGap = true;
  }

  isFirstUnsettled(batch: PendingBatch): boolean {
    return this.batches.find((other) => !other.isSettled) === batch;
  }

  /** Settled batches keep their place in the window until all before them are settled too. */
  trim(): void {
    const firstOpen = this.batches.findIndex((batch) => !batch.isSettled || batch.isInFlight);
    this.batches.splice(0, firstOpen < 0 ? this.batches.length : firstOpen);
  }
}
