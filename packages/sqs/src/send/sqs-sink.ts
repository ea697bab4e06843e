import {
  hasCode,
  integerOption,
  MillraceError,
  type FlushPolicy,
  type OpenContext,
  type Segment,
  type Sink,
  type WriteContext,
} from '@millrace/core';
import { Queue, type QueueOptions } from '../aws/queue.js';
import type { BodyFormat } from '../formats/body-format.js';
import { plain } from '../formats/plain.js';
import type { PayloadStore } from '../payload-store.js';
import { BatchSender } from './batch-sender.js';
import { MessageBuilder, type MessageSettings, type Outgoing } from './message-builder.js';

/** Every SQS takes a batch of this size. It also stands in for a queue's limit that is not told. */
const CLASSIC_MAX_BYTES = 256 * 1024;
const BILLING_UNIT_BYTES = 64 * 1024;

export interface SqsSinkOptions extends QueueOptions {
  /** Default `plain()`. */
  format?: BodyFormat;
  /** Leads each FIFO deduplication id. Mirrors that must not drop each other's messages differ in it. */
  dedupPrefix?: string;
  /** What a FIFO group is. Default `'key'` for `plain` and `aes`; the others allow only `'partition'`. */
  orderBy?: 'key' | 'partition';
  /** Takes bodies that are too large for the queue. Without it, their records are rejected. */
  store?: PayloadStore;
  /** Leads the keys in `store`. Default `'sqs/'`. */
  storePrefix?: string;
  /** Up to six String attributes to put on every message. */
  attributes?: Readonly<Record<string, string>>;
  /** Used in place of the queue's `MaximumMessageSize`, for credentials that may not read it. */
  maxMessageBytes?: number;
  /** Calls to SQS at a time, over all partitions. Default 48; the SDK has 50 sockets. */
  maxInFlight?: number;
}

/** Totals since the sink was made. */
export interface SqsSinkStats {
  /** Accepted by SQS, as are `messages`. */
  records: number;
  messages: number;
  /** Messages whose body went to the store. */
  offloaded: number;
  /** Skipped, as the format carries only values. */
  tombstones: number;
  /** Sends, without the SDK's own retries. */
  calls: number;
  /** Each started 64 KiB of each call. */
  billedRequests: number;
}

interface Link {
  sender: BatchSender;
  maxMessageBytes: number;
}

/**
 * Mirrors records to a standard or FIFO queue. A write resolves once SQS has accepted all of it.
 * @example
 * const sink = new SqsSink({ queueName: 'orders.fifo', format: packed() });
 */
export class SqsSink implements Sink {
  readonly flush: FlushPolicy;
  readonly ordered: boolean;
  readonly #queue: Queue;
  readonly #builder: MessageBuilder;
  readonly #overflow: MessageSettings['overflow'];
  readonly #maxInFlight: number;
  readonly #maxMessageBytes: number | undefined;
  readonly #stats: SqsSinkStats = {
    records: 0,
    messages: 0,
    offloaded: 0,
    tombstones: 0,
    calls: 0,
    billedRequests: 0,
  };
  /**
   * What SQS has accepted of each unfinished segment. A retry skips it, as an outage can outlast the
   * five minutes of deduplication. Held by the signal, so it goes when the partition does.
   */
  readonly #progress = new WeakMap<AbortSignal, Map<string, Set<string>>>();
  #link: Promise<Link> | undefined;

  constructor(options: SqsSinkOptions) {
    const { format = plain(), dedupPrefix = 'millrace', attributes = {}, store } = options;
    const { storePrefix = 'sqs/', maxInFlight = 48, maxMessageBytes } = options;
    const queue = (this.#queue = new Queue(options));
    const byKey = ordersByKey(format, options.orderBy);
    const fifo = queue.isFifo ? { dedupPrefix, byKey } : undefined;
    this.#overflow = overflowTo(store, `${storePrefix}${queue.name}/`);
    this.#builder = new MessageBuilder({ format, attributes, fifo, overflow: this.#overflow });
    this.#maxInFlight = integerOption('maxInFlight', maxInFlight);
    if (maxMessageBytes !== undefined) integerOption('maxMessageBytes', maxMessageBytes, 1024);
    this.#maxMessageBytes = maxMessageBytes;
    this.ordered = queue.isFifo;
    this.flush = defaultFlush(format, queue.isFifo);
  }

  stats(): SqsSinkStats {
    return { ...this.#stats };
  }

  async open({ signal }: Partial<OpenContext> = {}): Promise<void> {
    await this.#connect(signal);
    const overflow = this.#overflow;
    await overflow?.store.checkWritable?.(`${overflow.keyPrefix}_check`, { signal });
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    const { signal } = context;
    const { sender, maxMessageBytes } = await this.#connect();
    // All is encoded first: if a reject stops the run, nothing was sent that a restart would repeat.
    const { messages, tombstones } = await this.#builder.build(segment, context, maxMessageBytes);

    const unfinished = this.#progress.get(signal) ?? new Map<string, Set<string>>();
    const accepted = unfinished.get(segment.id) ?? new Set();
    this.#progress.set(signal, unfinished.set(segment.id, accepted));
    const unsent = accepted.size ? messages.filter((m) => !accepted.has(rangeOf(m))) : messages;

    for (const { payload } of unsent) {
      if (!payload) continue;
      await this.#overflow?.store.put(payload.key, Buffer.from(payload.text), { signal });
    }
    await sender.send(unsent, signal, (message) => {
      accepted.add(rangeOf(message));
      this.#stats.messages++;
      this.#stats.records += message.records;
      if (message.payload) this.#stats.offloaded++;
    });
    unfinished.delete(segment.id);
    this.#stats.tombstones += tombstones;
  }

  async close(): Promise<void> {
    this.#link = undefined;
    await Promise.all([this.#queue.close(), this.#overflow?.store.close?.()]);
  }

  #connect(signal?: AbortSignal): Promise<Link> {
    this.#link ??= this.#makeLink(signal).catch((error: unknown) => {
      this.#link = undefined;
      throw error;
    });
    return this.#link;
  }

  async #makeLink(signal: AbortSignal | undefined): Promise<Link> {
    const queueLimit = await readMaxMessageBytes(this.#queue, signal);
    const maxMessageBytes = Math.min(
      this.#maxMessageBytes ?? queueLimit ?? CLASSIC_MAX_BYTES,
      queueLimit ?? Infinity,
    );
    const sender = new BatchSender(this.#queue, {
      maxInFlight: this.#maxInFlight,
      maxBatchBytes: Math.max(maxMessageBytes, CLASSIC_MAX_BYTES),
      onCall: (payloadBytes) => {
        this.#stats.calls++;
        this.#stats.billedRequests += Math.ceil(payloadBytes / BILLING_UNIT_BYTES);
      },
    });
    return { sender, maxMessageBytes };
  }
}

function rangeOf({ firstOffset, lastOffset }: Outgoing): string {
  return `${firstOffset}-${lastOffset}`;
}

async function readMaxMessageBytes(
  queue: Queue,
  signal?: AbortSignal,
): Promise<number | undefined> {
  await queue.findUrl(signal);
  try {
    const request = { AttributeNames: ['MaximumMessageSize' as const] };
    const { Attributes } = await queue.call('GetQueueAttributes', request, signal);
    return Number(Attributes?.MaximumMessageSize) || undefined;
  } catch (error) {
    // A partner's queue often grants nothing but sending.
    if (hasCode(error, 'SQS_ACCESS_DENIED')) return undefined;
    throw error;
  }
}

function ordersByKey(format: BodyFormat, orderBy: string | undefined): boolean {
  const holdsOneValue = format.fillBytes === undefined;
  if (orderBy === undefined) return holdsOneValue;
  if (orderBy === 'partition' || (orderBy === 'key' && holdsOneValue)) return orderBy === 'key';
  throw new MillraceError(
    'INVALID_OPTION',
    `orderBy must be 'partition', or 'key' with a format of one value a message (plain or aes).`,
  );
}

function overflowTo(
  store: PayloadStore | undefined,
  keyPrefix: string,
): MessageSettings['overflow'] {
  if (!store || store.bucket) return store && { store, keyPrefix };
  throw new MillraceError(
    'INVALID_OPTION',
    'store needs a bucket, as S3Store has, since each pointer names it.',
  );
}

function defaultFlush(format: BodyFormat, isFifo: boolean): FlushPolicy {
  if (format.fillBytes === undefined) {
    // A FIFO group takes a call a message, and a replay must fall within five minutes of the first.
    return { bytes: isFifo ? 32 * 1024 : 256 * 1024, intervalMs: 100 };
  }
  // A segment's last message is part full, so it should fill several. `packed` shrinks its input.
  return { bytes: format.fillBytes * (format.decodeRecords ? 32 : 4), intervalMs: 1000 };
}
