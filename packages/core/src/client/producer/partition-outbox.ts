import { hasCode, isRetriable, messageOf, MillraceError } from '../../errors.js';
import { BATCH_HEADER_BYTES, type RecordInput } from '../../records/batch-builder.js';
import type { TopicPartition } from '../../records/message.js';
import type { ClusterOutbox } from './cluster-outbox.js';
import { sizeOf } from './message-size.js';
import type { MessageId } from './messages.js';
import { OutgoingBatch, RECORD_OVERHEAD_BYTES, tooLargeError } from './outgoing-batch.js';
import type { SendCall } from './send-call.js';

/** Kafka remembers this many of a producer's batches, to recognise a repeat. */
const MAX_IN_FLIGHT = 5;

/** By default, Kafka 4 refuses a record that is stamped an hour ahead. */
const SUSPECT_LEAD_MS = 30 * 60_000;

/** What a topic's answers have shown of what it takes. */
export interface TopicLimits {
  /** Batches are filled up to this. */
  maxBytes: number;
  /** A batch this large has been stored. */
  acceptedBytes: number;
  /** A record with no key has been stored, which a compacted topic would refuse. */
  acceptsKeyless: boolean;
  /** A record has been refused for something other than its size. */
  isStrict: boolean;
}

/** Gathers one partition's records into batches, and sends those in order. */
export class PartitionOutbox {
  /** The last batch, while it still takes records. */
  open: OutgoingBatch | undefined;
  private readonly cluster: ClusterOutbox;
  private readonly target: TopicPartition;
  private readonly limits: TopicLimits;
  private readonly queued: OutgoingBatch[] = [];
  private readonly inFlight: OutgoingBatch[] = [];
  /** In flight, and split if it is refused. Nothing may follow it, or it could be overtaken. */
  private onTrial: OutgoingBatch | undefined;
  private lastSent: OutgoingBatch | undefined;
  private expectedBytes = 0;

  constructor(cluster: ClusterOutbox, target: TopicPartition, limits: TopicLimits) {
    this.cluster = cluster;
    this.target = target;
    this.limits = limits;
  }

  get backlog(): number {
    return this.queued.length + this.inFlight.length;
  }

  /** Throws, and adds nothing, if the record is invalid or over `maxRecordBytes`. */
  add(record: RecordInput, id: MessageId, call: SendCall): void {
    id.partition = this.target.partition;
    const { open, cluster } = this;
    if (open) {
      const before = open.builder.byteLength;
      if (open.add(record, id, call, this.limits.maxBytes)) {
        cluster.bufferedBytes += open.builder.byteLength - before + RECORD_OVERHEAD_BYTES;
        return;
      }
    }
    const batch = new OutgoingBatch(this.expectedBytes, cluster.clock.now());
    if (!batch.add(record, id, call, cluster.settings.maxRecordBytes + BATCH_HEADER_BYTES)) {
      throw tooLargeError(id, sizeOf(record), "raise the producer's maxRecordBytes");
    }
    this.queued.push((this.open = batch));
    cluster.bufferedBytes += batch.cost;
    cluster.sendSoon(this, true);
  }

  /** Sends what the window allows. The rest goes when a batch in flight has settled. */
  send(): void {
    while (!this.onTrial && this.inFlight.length < MAX_IN_FLIGHT) {
      if (this.queued[0] === this.open && this.cluster.lingers(this)) return;
      const batch = this.queued.shift();
      if (!batch) return;
      if (batch === this.open) this.open = undefined;
      const { byteLength } = batch.builder;
      if (batch.length > 1 && this.mayBeRefused(batch)) this.onTrial = batch;
      this.expectedBytes = Math.min(byteLength + (byteLength >>> 3), this.limits.maxBytes);
      this.inFlight.push((this.lastSent = batch));
      void this.append(batch);
    }
  }

  /** Fails the queued batches that were opened before that time. */
  failQueued(error: unknown, before: number): void {
    const kept = this.queued.findIndex(({ openedAt }) => openedAt >= before);
    if (kept < 0) this.open = undefined;
    for (const batch of this.queued.splice(0, kept < 0 ? Infinity : kept)) {
      this.cluster.bufferedBytes -= batch.cost;
      batch.fail(error);
    }
  }

  private mayBeRefused({ builder, isSuspect, hasKeyless, openedAt }: OutgoingBatch): boolean {
    const { acceptedBytes, acceptsKeyless, isStrict } = this.limits;
    return (
      isSuspect ||
      isStrict ||
      builder.byteLength > acceptedBytes ||
      (hasKeyless && !acceptsKeyless) ||
      builder.maxTimestamp > openedAt + SUSPECT_LEAD_MS
    );
  }

  private async append(batch: OutgoingBatch): Promise<void> {
    const { cluster, limits } = this;
    const { cost, builder } = batch;
    try {
      const appended = await cluster.writer.append(this.target, builder);
      // The limit applies after compression, so a compressed batch's size proves nothing.
      if (cluster.settings.compression === 'none') {
        limits.acceptedBytes = Math.max(limits.acceptedBytes, builder.byteLength);
      }
      limits.acceptsKeyless ||= batch.hasKeyless;
      cluster.noteStored(batch.length, builder.byteLength);
      batch.acknowledge(appended);
    } catch (error) {
      if (hasCode(error, 'RECORD_TOO_LARGE')) this.handleTooLarge(batch, error);
      else if (hasCode(error, 'INVALID_MESSAGE')) this.handleInvalid(batch, error);
      else batch.fail(error);
      if (hasCode(error, 'TOPIC_NOT_FOUND')) cluster.topic(this.target.topic).doubtPartitionCount();
      if (isRetriable(error)) cluster.expireUnsent(error);
    }
    this.inFlight.splice(this.inFlight.indexOf(batch), 1);
    if (this.onTrial === batch) this.onTrial = undefined;
    if (this.lastSent === batch) this.lastSent = undefined;
    cluster.release(cost);
    if (this.queued.length > 0) cluster.sendSoon(this, false);
  }

  private handleTooLarge(batch: OutgoingBatch, cause: unknown): void {
    const { limits, target } = this;
    const { byteLength } = batch.builder;
    if (byteLength <= limits.acceptedBytes) limits.acceptedBytes = 0;
    if (batch.length === 1) {
      const remedy = "raise the topic's max.message.bytes";
      batch.fail(tooLargeError(target, byteLength - BATCH_HEADER_BYTES, remedy, cause));
      return;
    }
    limits.maxBytes = Math.min(limits.maxBytes, byteLength >>> 1);
    this.split(batch, cause);
  }

  private handleInvalid(batch: OutgoingBatch, error: unknown): void {
    this.limits.isStrict = true;
    if (batch.length === 1) batch.fail(error);
    else this.split(batch, error);
  }

  /** A refusal covers a whole batch. Halving it finds the record that is to blame. */
  private split(batch: OutgoingBatch, cause: unknown): void {
    if (batch !== this.lastSent) {
      const message =
        `${this.target.topic} refused this message's batch while later ones were on their way. It ` +
        `was not stored. Send it again if its order does not matter. ${messageOf(cause)}`;
      batch.fail(new MillraceError('BATCH_REFUSED', message, { cause, retriable: true }));
      return;
    }
    const halves = batch.halves();
    for (const half of halves) this.cluster.bufferedBytes += half.cost;
    this.queued.unshift(...halves);
  }
}
