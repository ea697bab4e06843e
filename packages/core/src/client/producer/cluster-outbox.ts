import type { Clock } from '../../clock.js';
import { MillraceError } from '../../errors.js';
import type { Route } from '../../routing/router.js';
import type { TopicDescription, Writer } from '../../transport/transport.js';
import { Outage, type RetryEvent } from '../outage.js';
import { deferred, retrying, type Deferred } from '../waiting.js';
import type { PartitionOutbox } from './partition-outbox.js';
import type { ProducerSettings } from './producer-options.js';
import type { SendCall } from './send-call.js';
import { TopicOutbox } from './topic-outbox.js';

/** What all of a producer's outboxes share. */
export interface OutboxContext {
  readonly settings: ProducerSettings;
  readonly clock: Clock;
  readonly closed: AbortSignal;
  onStored(records: number, bytes: number): void;
  onRetry(event: RetryEvent): void;
}

/** One writer with a memory budget of its own, so that a cluster that is down stalls no other. */
export class ClusterOutbox {
  readonly settings: ProducerSettings;
  readonly clock: Clock;
  readonly writer: Writer;
  readonly outage: Outage;
  bufferedBytes = 0;
  waitingBytes = 0;
  hasAnswered = false;
  /** The number of flushes under way. During one, no batch lingers. */
  private flushes = 0;
  private readonly context: OutboxContext;
  private readonly route: Route;
  private readonly topics = new Map<string, TopicOutbox>();
  private readonly due = new Set<PartitionOutbox>();
  private readonly lingering = new Set<PartitionOutbox>();
  private readonly blocked = new Set<TopicOutbox>();
  private cancelLinger: (() => void) | undefined;
  private lastAdmitted: SendCall | undefined;
  private room: Deferred | undefined;

  constructor(context: OutboxContext, route: Route, transactionalId?: string) {
    const { compression, acks, deliveryTimeoutMs, transactionTimeoutMs } = context.settings;
    this.context = context;
    this.route = route;
    this.settings = context.settings;
    this.clock = context.clock;
    this.outage = new Outage(context.clock);
    this.writer = route.transport.openWriter({
      compression,
      deliveryTimeoutMs,
      onRetry: (error, attempt) => this.noteRetry(error, attempt),
      ...(transactionalId === undefined ? { acks } : { transactionalId, transactionTimeoutMs }),
    });
  }

  get hasRoom(): boolean {
    return this.bufferedBytes < this.settings.maxBufferedBytes;
  }

  /** Whether a caller who does not await its sends should hold off. */
  private get isBusy(): boolean {
    return this.bufferedBytes + this.waitingBytes >= this.settings.maxBufferedBytes;
  }

  topic(topic: string): TopicOutbox {
    const outbox = this.topics.get(topic) ?? new TopicOutbox(this, topic);
    this.topics.set(topic, outbox);
    return outbox;
  }

  /** Throws if too much waits. A call is judged once, so that one large call is taken whole. */
  admit(call: SendCall): void {
    if (call === this.lastAdmitted) return;
    if (this.waitingBytes >= this.settings.maxWaitingBytes) {
      throw new MillraceError(
        'BUFFER_FULL',
        `${this.waitingBytes} bytes already wait to be sent, so this message was not taken. ` +
          'Await the sends or producer.ready(), or raise maxWaitingBytes.',
        { retriable: true },
      );
    }
    this.lastAdmitted = call;
  }

  /** A cluster that has never answered may be a wrong address, so that fails without retries. */
  async describe(topic: string): Promise<TopicDescription> {
    const deadline = this.clock.now() + this.settings.deliveryTimeoutMs;
    const description = await retrying(
      this.clock,
      this.context.closed,
      () => this.route.transport.describeTopic(topic),
      (error, attempt) => {
        this.noteRetry(error, attempt);
        return this.hasAnswered && this.clock.now() < deadline;
      },
    );
    this.hasAnswered = true;
    return description;
  }

  /** Has the partition send at the end of this tick, or else once its open batch has lingered. */
  sendSoon(partition: PartitionOutbox, opened: boolean): void {
    if (opened && this.settings.lingerMs > 0 && this.flushes === 0) {
      this.lingering.add(partition);
      this.cancelLinger ??= this.clock.schedule(this.settings.lingerMs, () => this.endLinger());
    }
    if (this.due.size === 0) process.nextTick(() => this.sendDue());
    this.due.add(partition);
  }

  lingers(partition: PartitionOutbox): boolean {
    return this.lingering.has(partition);
  }

  /** Lets no batch linger until `settled` resolves. */
  async flushUntil(settled: Promise<void>): Promise<void> {
    this.flushes++;
    this.endLinger();
    await settled;
    this.flushes--;
  }

  awaitRoom(topic: TopicOutbox): void {
    this.blocked.add(topic);
    this.endLinger();
  }

  ready(): Promise<void> | undefined {
    return this.isBusy ? (this.room ??= deferred()).promise : undefined;
  }

  /** Gives the memory to the topics that wait for it, in turn. */
  release(cost: number): void {
    this.bufferedBytes -= cost;
    for (const topic of this.blocked) {
      if (!this.hasRoom) break;
      this.blocked.delete(topic);
      topic.drain();
    }
    if (this.isBusy) return;
    this.room?.resolve();
    this.room = undefined;
  }

  /** Otherwise each queued batch would wait out a delivery timeout of its own, one after another. */
  expireUnsent(cause: unknown): void {
    const { deliveryTimeoutMs } = this.settings;
    const error = new MillraceError(
      'DELIVERY_TIMEOUT',
      `This message waited over ${deliveryTimeoutMs} ms behind others that failed, and was not ` +
        "stored. Check the cluster's health.",
      { cause, retriable: true },
    );
    const before = this.clock.now() - deliveryTimeoutMs;
    for (const topic of this.topics.values()) topic.failUnsent(error, before);
  }

  noteStored(records: number, bytes: number): void {
    this.outage.noteSuccess();
    this.context.onStored(records, bytes);
  }

  async close(reason: Error): Promise<void> {
    this.cancelLinger?.();
    for (const topic of this.topics.values()) topic.failUnsent(reason, Infinity);
    this.room?.resolve();
    await this.writer.close();
  }

  private noteRetry(error: unknown, attempt: number): void {
    this.outage.noteRetry();
    this.context.onRetry({ cluster: this.route.cluster, error, attempt });
  }

  private endLinger(): void {
    this.cancelLinger?.();
    this.cancelLinger = undefined;
    for (const partition of this.lingering) this.sendSoon(partition, false);
    this.lingering.clear();
  }

  private sendDue(): void {
    for (const partition of this.due) partition.send();
    this.due.clear();
  }
}
