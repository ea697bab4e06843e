import { MillraceError } from '../../errors.js';
import type { ClusterOutbox } from './cluster-outbox.js';
import { sizeOf } from './message-size.js';
import type { MessageId, OutgoingMessage } from './messages.js';
import { partitionForKey } from './murmur2.js';
import { RECORD_OVERHEAD_BYTES } from './outgoing-batch.js';
import { PartitionOutbox, type TopicLimits } from './partition-outbox.js';
import type { SendCall } from './send-call.js';

/** A partition count this old is asked for again, while sends go on. */
const METADATA_MAX_AGE_MS = 60_000;
/** Stands for the size of a message until its async serializer has finished. */
const UNENCODED_BYTES = 1024;

interface Waiting {
  /** Undefined while it is being encoded, and if that failed. */
  message: OutgoingMessage | undefined;
  encoding: boolean;
  readonly id: MessageId;
  readonly call: SendCall;
  readonly since: number;
  cost: number;
  /** The number of the first lookup to start after it came. */
  readonly lookup: number;
  next: Waiting | undefined;
}

/**
 * Places one topic's messages in partitions, in the order of the calls. A message that has to wait
 * for the partition count, a serializer or memory makes those behind it wait too.
 */
export class TopicOutbox {
  readonly cluster: ClusterOutbox;
  /** The plain name. */
  readonly topic: string;
  private readonly limits: TopicLimits;
  private readonly partitions: PartitionOutbox[] = [];
  private partitionCount = 0;
  private sticky = 0;
  private first: Waiting | undefined;
  private last: Waiting | undefined;
  private lookupsStarted = 0;
  private lookupsEnded = 0;
  private staleAt = 0;

  constructor(cluster: ClusterOutbox, topic: string) {
    const { maxBatchBytes, maxRecordBytes } = cluster.settings;
    this.cluster = cluster;
    this.topic = topic;
    this.limits = {
      maxBytes: Math.min(maxBatchBytes, maxRecordBytes),
      acceptedBytes: 0,
      acceptsKeyless: false,
      isStrict: false,
    };
  }

  /** Throws if it does not take the message. */
  add(
    message: OutgoingMessage | Promise<OutgoingMessage>,
    id: MessageId,
    call: SendCall,
    now: number,
  ): void {
    if (now >= this.staleAt) void this.lookUp();
    if (message instanceof Promise) {
      const waiting = this.enqueue(undefined, id, call, now);
      void this.awaitEncoding(waiting, message);
    } else if (!this.first && this.cluster.hasRoom && this.knowsPartition(message)) {
      this.place(message, id, call);
    } else {
      this.enqueue(message, id, call, now);
      this.drain();
    }
  }

  /** Places waiting messages for as long as nothing holds them up. */
  drain(): void {
    for (let waiting = this.first; waiting && !waiting.encoding; waiting = this.first) {
      const { message, id, call } = waiting;
      if (message && !this.knowsPartition(message)) {
        const mayYetAppear = this.partitionCount === 0 || this.lookupsEnded < waiting.lookup;
        if (mayYetAppear) return void this.lookUp();
      }
      if (message && !this.cluster.hasRoom) return this.cluster.awaitRoom(this);
      this.dequeue(waiting);
      try {
        if (message) this.place(message, id, call);
      } catch (error) {
        call.fail(id, error);
      }
    }
  }

  /** Fails what came before that time, and has not been handed to the transport. */
  failUnsent(error: unknown, before: number): void {
    for (const partition of this.partitions) partition.failQueued(error, before);
    this.failWaiting(error, before);
    this.drain();
  }

  /** The topic may have been created again, with fewer partitions. */
  doubtPartitionCount(): void {
    this.staleAt = 0;
  }

  private knowsPartition({ partition = 0 }: OutgoingMessage): boolean {
    return partition < this.partitionCount;
  }

  private place(message: OutgoingMessage, id: MessageId, call: SendCall): void {
    const { key, partition = this.choosePartition(key) } = message;
    const outbox = partition < this.partitionCount ? this.partitions[partition] : undefined;
    if (!outbox) {
      throw new MillraceError(
        'PARTITION_NOT_FOUND',
        `${id.topic} has no partition ${partition}: it has ${this.partitionCount}, counted from 0.`,
      );
    }
    id.timestamp = message.timestamp;
    outbox.add(message, id, call);
  }

  private choosePartition(key: OutgoingMessage['key']): number {
    if (key !== null) return partitionForKey(key, this.partitionCount);
    const open = this.partitions[this.sticky]?.open;
    if (!open || open.builder.byteLength * 2 > this.limits.maxBytes) this.moveSticky();
    return this.sticky;
  }

  /** Takes the next partition with the least backlog, which steers around a broker that is down. */
  private moveSticky(): void {
    const start = this.sticky;
    for (let step = 1, least = Infinity; step <= this.partitionCount && least > 0; step++) {
      const candidate = (start + step) % this.partitionCount;
      const backlog = this.partitions[candidate]?.backlog ?? 0;
      if (backlog < least) [this.sticky, least] = [candidate, backlog];
    }
  }

  private enqueue(
    message: OutgoingMessage | undefined,
    id: MessageId,
    call: SendCall,
    since: number,
  ): Waiting {
    const cost = RECORD_OVERHEAD_BYTES + (message ? sizeOf(message) : UNENCODED_BYTES);
    const lookup = this.lookupsStarted + 1;
    const waiting = { message, encoding: !message, id, call, since, cost, lookup, next: undefined };
    this.cluster.waitingBytes += cost;
    if (this.last) this.last.next = waiting;
    else this.first = waiting;
    return (this.last = waiting);
  }

  private dequeue(waiting: Waiting): void {
    this.cluster.waitingBytes -= waiting.cost;
    this.first = waiting.next;
    if (!this.first) this.last = undefined;
  }

  private async awaitEncoding(waiting: Waiting, encoded: Promise<OutgoingMessage>): Promise<void> {
    try {
      const message = await encoded;
      if (!waiting.encoding) return;
      const growth = sizeOf(message) - UNENCODED_BYTES;
      waiting.cost += growth;
      this.cluster.waitingBytes += growth;
      waiting.message = message;
    } catch (error) {
      if (waiting.encoding) waiting.call.fail(waiting.id, error);
    }
    waiting.encoding = false;
    this.drain();
    this.cluster.release(0);
  }

  private failWaiting(error: unknown, before = Infinity): void {
    for (let waiting = this.first; waiting && waiting.since < before; waiting = this.first) {
      this.dequeue(waiting);
      if (waiting.message || waiting.encoding) waiting.call.fail(waiting.id, error);
      waiting.encoding = false;
    }
  }

  private async lookUp(): Promise<void> {
    if (this.lookupsStarted > this.lookupsEnded) return;
    const { cluster, topic, partitions } = this;
    this.lookupsStarted++;
    this.staleAt = cluster.clock.now() + METADATA_MAX_AGE_MS;
    try {
      const { partitionCount } = await cluster.describe(topic);
      for (let partition = partitions.length; partition < partitionCount; partition++) {
        partitions.push(new PartitionOutbox(cluster, { topic, partition }, this.limits));
      }
      // Short-lived producers must not all start on the same partition.
      if (partitionCount !== this.partitionCount) this.sticky = this.staleAt % partitionCount;
      this.partitionCount = partitionCount;
    } catch (error) {
      if (this.partitionCount === 0) this.failWaiting(error);
    }
    this.lookupsEnded++;
    this.drain();
    cluster.release(0);
  }
}
