import { integerOption, MillraceError } from '../../errors.js';
import { Observable, type Health } from '../../observe/observable.js';
import type { TopicPartition } from '../../records/message.js';
import type { RecordBatch } from '../../records/record-batch.js';
import { Router } from '../../routing/router.js';
import type { OffsetQuery } from '../../transport/transport.js';
import { closedError, routeTopic, type RecordPosition } from '../client-errors.js';
import { consumedOffsets, type ConsumedOffsets } from '../consumed-offsets.js';
import { committedOffsets } from '../metadata-client.js';
import { Clusters, type TopicSelector } from './clusters.js';
import { requireGroup } from './committer.js';
import type { ConsumerContext } from './consumer-context.js';
import {
  checkOffsetQuery,
  consumerSettings,
  type ConsumerEvents,
  type ConsumerMessage,
  type ConsumerOptions,
  type ConsumerStats,
  type NextOffset,
  type PartitionLag,
  type RebalanceListener,
} from './consumer-options.js';
import { CONSUMER_METRICS, lagOf, progressStats } from './consumer-stats.js';
import { UNKNOWN } from './cursor.js';
import { Decoder } from './decoder.js';
import { topicKey } from './feed.js';
import { Inbox } from './inbox.js';
import { entriesByDefault, entriesFor, transactionOffsets, type CommitTarget } from './offsets.js';
import { Pauses, type PartitionSelector } from './pauses.js';
import { BatchLoop, MessageLoop, Poll, type ReadSource } from './reading.js';
import { TurnTaker } from './turn-taker.js';

const LEVELS = {
  assigned: 'info',
  revoked: 'info',
  lost: 'warn',
  committed: 'debug',
  commitFailed: 'warn',
  retry: 'warn',
  dataLoss: 'error',
  skipped: 'warn',
  failed: 'error',
} as const;

export interface ReadOptions {
  /** Ends the loop when it next asks for more, so that all it was handed counts as finished. */
  signal?: AbortSignal;
}

/**
 * Reads topics on any number of clusters, by message, by batch or by poll. By default it commits
 * only what the loop has finished, so a crash repeats records and never loses one.
 * @example
 * const consumer = new PscConsumer({ brokers: ['localhost:9092'], groupId: 'billing' });
 * await consumer.subscribe(['orders']);
 * for await (const { offset, value } of consumer) console.log(offset, value);
 */
export class PscConsumer<Value = Buffer, Key = Buffer>
  extends Observable<ConsumerEvents, ConsumerStats>
  implements AsyncIterable<ConsumerMessage<Value, Key>>
{
  readonly #router: Router;
  readonly #context: ConsumerContext;
  readonly #clusters: Clusters;
  readonly #source: ReadSource;
  readonly #stopMetrics: () => void;
  #subscription: readonly TopicSelector[] = [];
  #failure: { error: unknown } | undefined;
  #closing: Promise<void> | undefined;
  #retries = 0;
  #rebalances = 0;

  constructor(options: ConsumerOptions<Value, Key>) {
    super('consumer', LEVELS, options);
    const settings = consumerSettings(options);
    this.#router = new Router(options);
    const { clock } = this.#router;
    const inbox = new Inbox(clock);
    this.#context = {
      settings,
      clock,
      inbox,
      pauses: new Pauses(),
      listenerCalls: 0,
      followPauses: () => this.#clusters.followPauses(),
      emit: (event, detail) => this.emit(event, detail),
      fail: (error) => this.#fail(error),
    };
    this.#clusters = new Clusters(this.#context, this.#router);
    this.#source = {
      inbox,
      clock,
      decoder: new Decoder(options, (error) => this.emit('skipped', { error })),
      turns: new TurnTaker(),
      interrupted: false,
      reading: undefined,
      check: () => this.#canRead(),
      isSubscribed: () => this.#closing !== undefined || !this.#clusters.isEmpty,
      commitFinished: async () => {
        if (this.#closing) return;
        await Promise.all(this.#clusters.all.map(({ committer }) => committer.commitFinished()));
      },
    };
    this.on('retry', () => this.#retries++);
    this.on('assigned', () => this.#rebalances++);
    for (const interceptor of options.interceptors ?? []) {
      this.on('committed', ({ offsets }) => interceptor.onCommit?.(offsets));
    }
    this.#stopMetrics = this.reportMetrics(CONSUMER_METRICS, { group: settings.groupId ?? '' });
  }

  /**
   * Joins the group, in place of any earlier subscription. Resolves once a cluster has confirmed its
   * topics; partitions are assigned later. If it rejects, the consumer is subscribed to nothing.
   */
  async subscribe(
    topics: TopicSelector | readonly TopicSelector[],
    listener: RebalanceListener = {},
  ): Promise<void> {
    requireGroup(this.#context.settings.groupId, 'subscribe');
    if (this.#failure) await this.#forgetFailure();
    if (this.#closing) throw closedError('consumer');
    const selectors = [topics].flat();
    await this.#clusters.subscribe(selectors, listener);
    this.#subscription = selectors;
  }

  /** Reads these partitions without joining the group, in place of any earlier assignment. */
  async assign(partitions: readonly TopicPartition[]): Promise<void> {
    if (this.#failure) await this.#forgetFailure();
    if (this.#closing) throw closedError('consumer');
    this.#subscription = [];
    await this.#clusters.assign(partitions);
  }

  /** Ends a subscription or an assignment, and commits what is finished. */
  async unsubscribe(): Promise<void> {
    await this.#clusters.clear();
  }

  subscription(): TopicSelector[] {
    return this.#clusters.isEmpty ? [] : [...this.#subscription];
  }

  assignment(): TopicPartition[] {
    return this.#clusters.cursors.map(({ named }) => named);
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<ConsumerMessage<Value, Key>> {
    return this.messages();
  }

  /** The message at which a loop breaks or throws is read again, unless it was committed first. */
  messages({ signal }: ReadOptions = {}): AsyncIterableIterator<ConsumerMessage<Value, Key>> {
    return new MessageLoop(this.#source, signal) as AsyncIterableIterator<
      ConsumerMessage<Value, Key>
    >;
  }

  /** The fastest way to read: records stay bytes, so no deserializer is applied. */
  batches(options: ReadOptions & { maxRecords?: number } = {}): AsyncIterableIterator<RecordBatch> {
    if (this.#source.decoder.intercepts) {
      const problem = 'batches() would bypass the onConsume interceptors. Read by message or poll.';
      throw new MillraceError('INVALID_OPTION', problem);
    }
    const maxRecords = integerOption('maxRecords', options.maxRecords ?? Number.MAX_SAFE_INTEGER);
    return new BatchLoop(this.#source, options.signal, maxRecords);
  }

  /** Resolves as soon as there are messages, or empty at the timeout. It finishes the last poll's. */
  async poll(
    timeoutMs: number = this.#context.settings.pollTimeoutMs,
    maxRecords: number = this.#context.settings.maxPollRecords,
  ): Promise<ConsumerMessage<Value, Key>[]> {
    if (this.#closing) throw closedError('consumer');
    integerOption('timeoutMs', timeoutMs, 0);
    const polled = new Poll(this.#source).run(timeoutMs, integerOption('maxRecords', maxRecords));
    return (await polled) as ConsumerMessage<Value, Key>[];
  }

  /**
   * Commits up to and including these, or else all that has been handed out. In a rebalance
   * listener, which may run beside a handler, that leaves out what the loop still holds.
   */
  async commit(done?: CommitTarget | readonly CommitTarget[]): Promise<void> {
    const clusters = this.#clusters;
    requireGroup(this.#context.settings.groupId, 'commit');
    if (this.#closing && clusters.all.length === 0) throw closedError('consumer');
    const entries = done
      ? entriesFor(clusters, [done].flat())
      : entriesByDefault(clusters, this.#context);
    await clusters.each(
      entries,
      ({ cursor }) => cursor,
      ({ committer }, own) => committer.commit(own),
    );
  }

  /** The group's commits for these partitions, or the owned ones. Those with none are left out. */
  async committed(
    partitions: readonly PartitionSelector[] = this.assignment(),
  ): Promise<NextOffset[]> {
    const groupId = requireGroup(this.#context.settings.groupId, 'read commits');
    return committedOffsets(this.#router, groupId, partitions);
  }

  /** The offset of the next record to be handed out. */
  async position(partition: TopicPartition): Promise<number> {
    await this.#clusters.assigned([partition]);
    const cursor = this.#clusters.require(partition);
    for (let awaited; cursor.position === UNKNOWN && awaited !== cursor.located;) {
      await (awaited = cursor.located);
    }
    return cursor.position;
  }

  /** Asks the clusters how far each owned partition is behind. */
  async lag(): Promise<PartitionLag[]> {
    const cursors = this.#clusters.cursors;
    await this.#clusters.each(
      cursors,
      (cursor) => cursor,
      ({ locator }, own) => locator.refreshEnds(own),
    );
    return cursors.map((cursor) => ({ ...cursor.named, lagRecords: lagOf(cursor) }));
  }

  /** Makes the record at this offset the next. Given a message, it reads that message again. */
  async seek(target: RecordPosition | NextOffset): Promise<void> {
    const offset = integerOption(
      'offset',
      'nextOffset' in target ? target.nextOffset : target.offset,
      0,
    );
    // An owned partition moves at once, so that no stale record follows a seek that is not awaited.
    if (!this.#clusters.find(target)) await this.#clusters.assigned([target]);
    const cursor = this.#clusters.require(target);
    this.#clusters.of(target.topic)?.locator.seek(cursor, offset);
  }

  /** Moves these partitions, or all owned, to the first record at or after a time. */
  seekToTimestamp(timestamp: number, partitions?: readonly PartitionSelector[]): Promise<void> {
    return this.#seekTo({ timestamp }, partitions);
  }

  seekToBeginning(partitions?: readonly PartitionSelector[]): Promise<void> {
    return this.#seekTo('earliest', partitions);
  }

  seekToEnd(partitions?: readonly PartitionSelector[]): Promise<void> {
    return this.#seekTo('latest', partitions);
  }

  /** Hands out no more of these partitions, or of any, until `resume`. It outlasts rebalances. */
  pause(partitions?: readonly PartitionSelector[]): void {
    this.#setPaused(partitions, true);
  }

  resume(partitions?: readonly PartitionSelector[]): void {
    this.#setPaused(partitions, false);
  }

  stats(): ConsumerStats {
    return {
      health: this.#health(),
      retries: this.#retries,
      rebalances: this.#rebalances,
      ...progressStats(this.#context, this.#clusters.cursors),
    };
  }

  /** Ends the loop, commits what it has finished, and leaves. It does not wait for a handler. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  [consumedOffsets](): ConsumedOffsets {
    return transactionOffsets(this.#clusters, this.#context);
  }

  async #close(): Promise<void> {
    this.#interrupt();
    await this.#clusters.clear();
    this.#stopMetrics();
    await this.#router.close();
  }

  async #seekTo(
    query: OffsetQuery,
    partitions: readonly PartitionSelector[] | undefined,
  ): Promise<void> {
    const clusters = this.#clusters;
    checkOffsetQuery('seek', query);
    if (clusters.all.some(({ hasStarted }) => !hasStarted)) await clusters.assigned(partitions);
    await clusters.each(
      clusters.select(partitions),
      (cursor) => cursor,
      ({ locator }, own) => locator.seekTo(own, query),
    );
  }

  #setPaused(partitions: readonly PartitionSelector[] | undefined, paused: boolean): void {
    const { pauses } = this.#context;
    const rules = partitions?.map((each) => ({
      ...each,
      topic: topicKey(routeTopic(this.#router, each.topic)),
    }));
    if (!rules) pauses.setAll(paused);
    for (const rule of rules ?? []) pauses.set(rule, paused);
    this.#clusters.followPauses();
  }

  #canRead(): boolean {
    if (this.#failure && !this.#closing) throw this.#failure.error;
    return !this.#closing;
  }

  #fail(error: unknown): void {
    if (this.#failure) return;
    this.#failure = { error };
    this.#interrupt();
    this.emit('failed', { error });
  }

  #interrupt(): void {
    this.#source.interrupted = true;
    this.#context.inbox.wake();
  }

  async #forgetFailure(): Promise<void> {
    await this.#clusters.clear();
    this.#failure = undefined;
    this.#source.interrupted = this.#closing !== undefined;
  }

  #health(): Health {
    const { all } = this.#clusters;
    if (this.#closing) return 'stopped';
    if (this.#failure ?? this.#context.inbox.queued[0]?.error) return 'failed';
    if (all.length === 0) return 'idle';
    if (all.some(({ feed }) => feed.outage.ongoing)) return 'degraded';
    return all.every(({ hasStarted }) => hasStarted) ? 'healthy' : 'starting';
  }
}
