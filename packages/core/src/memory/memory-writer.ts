import { MillraceError } from '../errors.js';
import type { BatchBuilder } from '../records/batch-builder.js';
import { partitionKey, type TopicPartition } from '../records/message.js';
import { sharedController } from '../signals.js';
import type {
  Appended,
  Commit,
  MemberIdentity,
  Writer,
  WriterOptions,
} from '../transport/transport.js';
import type { MemoryRequest } from './faults.js';
import type { MemoryCluster } from './memory-cluster.js';
import { closedError, type MemoryProcess } from './memory-process.js';
import type { TransactionHolder } from './transaction-coordinator.js';

const DEFAULT_DELIVERY_TIMEOUT_MS = 120_000;
const DEFAULT_TRANSACTION_TIMEOUT_MS = 60_000;

export class MemoryWriter implements Writer {
  /** Each partition's latest append, which the next one waits for. */
  private readonly lastAppends = new Map<string, Promise<unknown>>();
  private readonly closing = sharedController();
  private holder: TransactionHolder | undefined;

  constructor(
    private readonly cluster: MemoryCluster,
    private readonly process: MemoryProcess,
    private readonly options: WriterOptions,
  ) {
    process.resources.add(this);
  }

  append(partition: TopicPartition, records: BatchBuilder): Promise<Appended> {
    const key = partitionKey(partition);
    const { deliveryTimeoutMs = DEFAULT_DELIVERY_TIMEOUT_MS, onRetry } = this.options;
    const deadline = this.process.clock.now() + deliveryTimeoutMs;
    let stored: Appended | undefined;
    const storeOnce = (): Appended => (stored ??= this.store(partition, records));
    const send = (): Promise<Appended> =>
      this.process.persist(
        { operation: 'append', partition },
        storeOnce,
        this.closing.signal,
        onRetry,
        deadline,
      );
    const appended = (this.lastAppends.get(key) ?? Promise.resolve()).then(send);
    this.lastAppends.set(
      key,
      appended.catch(() => undefined),
    );
    return appended;
  }

  initTransactions(): Promise<void> {
    return this.request(
      { operation: 'initTransactions' },
      () => void (this.holder = this.takeId()),
    );
  }

  commitInTransaction(member: MemberIdentity, commits: readonly Commit[]): Promise<void> {
    return this.request({ operation: 'commitInTransaction', commits }, () => {
      const transaction = (this.holder ??= this.takeId()).current();
      const group = this.cluster.group(member.groupId);
      // Kafka lets a transaction with no member commit for any group.
      if (member.memberId !== '') group.checkGeneration(member);
      transaction.onEnd.push(group.offsets.stage(commits));
    });
  }

  endTransaction(outcome: 'commit' | 'abort'): Promise<void> {
    return this.request({ operation: 'endTransaction' }, () => this.holder?.end(outcome));
  }

  close(): Promise<void> {
    this.closing.abort(closedError('writer'));
    this.process.resources.delete(this);
    // Kafka would wait for the timeout, whose timer would keep a test's process alive.
    if (!this.process.frozen || this.process.closed.aborted) this.holder?.fence('it was closed');
    return Promise.resolve();
  }

  private request<T>(call: MemoryRequest, effect: () => T): Promise<T> {
    return this.process.request(call, effect, this.closing.signal);
  }

  private takeId(): TransactionHolder {
    const { transactionalId, transactionTimeoutMs = DEFAULT_TRANSACTION_TIMEOUT_MS } = this.options;
    if (transactionalId !== undefined)
      return this.cluster.transactions.init(transactionalId, transactionTimeoutMs);
    throw new MillraceError('INVALID_OPTION', 'Transactions need the transactionalId option.');
  }

  private store(partition: TopicPartition, records: BatchBuilder): Appended {
    const log = this.cluster.log(partition);
    const { maxBatchBytes } = this.cluster.topic(partition.topic);
    if (records.byteLength > maxBatchBytes) {
      throw new MillraceError(
        'RECORD_TOO_LARGE',
        `A batch of ${records.byteLength} bytes is over the ${maxBatchBytes} that ${partition.topic} takes. ` +
          'Send less, or create the topic with a larger maxBatchBytes.',
      );
    }
    if (this.options.transactionalId === undefined) return { baseOffset: log.append(records) };
    const transaction = (this.holder ??= this.takeId()).current();
    transaction.logs.add(log);
    return { baseOffset: log.append(records, transaction.tag) };
  }
}
