import { Observable, type Health, type Metric } from '../../observe/observable.js';
import { Throughput } from '../../observe/throughput.js';
import type { Bytes } from '../../records/message.js';
import { Router } from '../../routing/router.js';
import { sharedController } from '../../signals.js';
import { closedError, routeTopic } from '../client-errors.js';
import { withinTimeout } from '../waiting.js';
import { ClusterOutbox, type OutboxContext } from './cluster-outbox.js';
import { encodingSteps } from './encoding-steps.js';
import type { MessageId, ProducerMessage } from './messages.js';
import {
  producerSettings,
  type ProducerEvents,
  type ProducerOptions,
  type ProducerStats,
} from './producer-options.js';
import { Sender } from './sender.js';
import type { TopicOutbox } from './topic-outbox.js';
import { Transactor, type Transaction, type TransactionOptions } from './transactor.js';

const LEVELS = {
  retry: 'warn',
  sendFailed: 'error',
  transactionCommitted: 'debug',
  transactionAborted: 'warn',
} as const;

const METRICS: Metric<ProducerStats>[] = [
  { name: 'records', kind: 'counter', unit: '{record}', read: (stats) => stats.records },
  { name: 'bytes', kind: 'counter', unit: 'By', read: (stats) => stats.bytes },
  { name: 'failed', kind: 'counter', unit: '{record}', read: (stats) => stats.failedRecords },
  { name: 'retries', kind: 'counter', unit: '{retry}', read: (stats) => stats.retries },
  { name: 'buffered', kind: 'gauge', unit: 'By', read: (stats) => stats.bufferedBytes },
  { name: 'waiting', kind: 'gauge', unit: 'By', read: (stats) => stats.waitingBytes },
];

/**
 * Writes to topics on any number of clusters. By default each message is stored once, on all
 * in-sync replicas, in the order of the calls. Concurrent calls share batches.
 * @example
 * const producer = new PscProducer({ brokers: ['localhost:9092'], valueSerializer: serdes.json() });
 * await producer.send({ topic: 'orders', key: 'customer-7', value: { total: 25 } });
 * await producer.close();
 */
export class PscProducer<Value = Bytes, Key = Bytes> extends Observable<
  ProducerEvents,
  ProducerStats
> {
  readonly #router: Router;
  readonly #context: OutboxContext;
  readonly #sender: Sender;
  readonly #transactor: Transactor;
  readonly #outboxes = new Map<string, ClusterOutbox>();
  readonly #closed = sharedController();
  readonly #records: Throughput;
  readonly #bytes: Throughput;
  readonly #stopMetrics: () => void;
  #failedRecords = 0;
  #retries = 0;
  #closing: Promise<void> | undefined;

  constructor(options: ProducerOptions<Value, Key>) {
    super('producer', LEVELS, options);
    const settings = producerSettings(options);
    this.#router = new Router(options);
    const { clock } = this.#router;
    this.#records = new Throughput(clock);
    this.#bytes = new Throughput(clock);
    this.#context = {
      settings,
      clock,
      closed: this.#closed.signal,
      onStored: (records, bytes) => {
        this.#records.add(records);
        this.#bytes.add(bytes);
      },
      onRetry: (event) => {
        this.#retries++;
        this.emit('retry', event);
      },
    };
    const sending = {
      clock,
      steps: encodingSteps(options),
      onFailure: (error: unknown, records: number): void => {
        this.#failedRecords += records;
        this.emit('sendFailed', { error, records });
      },
    };
    this.#sender = new Sender({ ...sending, outboxFor: (name) => this.#outboxFor(name) });
    this.#transactor = new Transactor(
      this.#router,
      this.#context,
      sending,
      options.transactionalId,
    );
    this.#stopMetrics = this.reportMetrics(METRICS, { client: options.clientId ?? 'millrace' });
  }

  /** Resolves once the message is stored. Leave its bytes unchanged until then. */
  send(message: ProducerMessage<Value, Key>): Promise<MessageId> {
    return this.#sender.send(message);
  }

  /**
   * Resolves with an id for each message. Each is stored or fails by itself: if any fails, this
   * rejects with a `SendBatchError` once the others have settled.
   */
  sendBatch(messages: readonly ProducerMessage<Value, Key>[]): Promise<MessageId[]> {
    return this.#sender.sendBatch(messages);
  }

  /**
   * Commits the function's sends if it resolves, and aborts them if it throws. Transactions take
   * turns, so never await one inside another. The producer's own `send` is no part of any.
   * @example
   * declare const producer: PscProducer;
   * await producer.transaction(async (tx) => {
   *   await tx.send({ topic: 'debits', value: '25' });
   *   await tx.send({ topic: 'credits', value: '25' });
   * });
   */
  async transaction<Result>(
    work: (transaction: Transaction<Value, Key>) => Result | Promise<Result>,
    options: TransactionOptions = {},
  ): Promise<Result> {
    if (this.#closing) throw closedError('producer');
    const transactionalId = this.#transactor.id;
    try {
      const result = await this.#transactor.run(work, options);
      this.emit('transactionCommitted', { transactionalId });
      return result;
    } catch (error) {
      this.emit('transactionAborted', { transactionalId, error });
      throw error;
    }
  }

  /**
   * Fences earlier holders of `transactionalId`, and aborts what they left open. The first
   * transaction does so too, but until then their open offsets keep a consumer from starting.
   */
  async initTransactions(topicOrCluster = ''): Promise<void> {
    if (this.#closing) throw closedError('producer');
    await this.#transactor.init(this.#router.route(topicOrCluster));
  }

  /** Resolves once there is room in the buffer: the back-pressure for a loop that awaits no send. */
  async ready(): Promise<void> {
    for (const outbox of this.#allOutboxes()) await outbox.ready();
  }

  /** Resolves once every send so far has settled. Failures go to the sends' own promises. */
  async flush(): Promise<void> {
    const settled = this.#sender.calls.settled();
    await Promise.all([...this.#outboxes.values()].map((outbox) => outbox.flushUntil(settled)));
  }

  async partitionCount(topic: string): Promise<number> {
    if (this.#closing) throw closedError('producer');
    const route = routeTopic(this.#router, topic);
    return (await route.transport.describeTopic(route.topic)).partitionCount;
  }

  stats(): ProducerStats {
    const outboxes = this.#allOutboxes();
    return {
      health: this.#health(outboxes),
      records: this.#records.total,
      bytes: this.#bytes.total,
      recordsPerSecond: this.#records.perSecond,
      bytesPerSecond: this.#bytes.perSecond,
      failedRecords: this.#failedRecords,
      bufferedBytes: outboxes.reduce((sum, outbox) => sum + outbox.bufferedBytes, 0),
      waitingBytes: outboxes.reduce((sum, outbox) => sum + outbox.waitingBytes, 0),
      retries: this.#retries,
    };
  }

  /** Takes no more sends, waits up to `closeTimeoutMs` for those it has, and disconnects. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    const { clock, settings } = this.#context;
    const reason = closedError('producer');
    this.#sender.refuse(reason);
    await withinTimeout(clock, settings.closeTimeoutMs, () =>
      Promise.all([this.flush(), this.#transactor.queue.settled()]),
    );
    this.#closed.abort(reason);
    this.#stopMetrics();
    await Promise.all(this.#allOutboxes().map((outbox) => outbox.close(reason)));
    await this.#router.close();
  }

  #outboxFor(name: string): TopicOutbox {
    const route = routeTopic(this.#router, name);
    const outbox = this.#outboxes.get(route.cluster) ?? new ClusterOutbox(this.#context, route);
    this.#outboxes.set(route.cluster, outbox);
    return outbox.topic(route.topic);
  }

  #allOutboxes(): ClusterOutbox[] {
    return [...this.#outboxes.values(), ...this.#transactor.outboxes.values()];
  }

  #health(outboxes: readonly ClusterOutbox[]): Health {
    if (this.#closing) return 'stopped';
    if (outboxes.length === 0) return 'idle';
    if (outboxes.some(({ outage }) => outage.ongoing)) return 'degraded';
    return outboxes.some(({ hasAnswered }) => hasAnswered) ? 'healthy' : 'starting';
  }
}
