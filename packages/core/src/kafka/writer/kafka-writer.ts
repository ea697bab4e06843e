import { systemClock } from '../../clock.js';
import { COMPRESSIONS } from '../../compression/codec.js';
import { choiceOption, integerOption, messageOf, MillraceError } from '../../errors.js';
import type { BatchBuilder } from '../../records/batch-builder.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import { sharedController } from '../../signals.js';
import type {
  Appended,
  Commit,
  Compression,
  MemberIdentity,
  Writer,
  WriterOptions,
} from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import { closedError } from '../network/connection-errors.js';
import { nameOf } from '../protocol/topic-lists.js';
import { PartitionQueue } from './partition-queue.js';
import { PendingBatch } from './pending-batch.js';
import { Sender } from './sender.js';
import { Transactions } from './transactions.js';

/** A broker hangs up on a request of 100 MiB, with no word of why. */
const MAX_BATCH_BYTES = 99 * 1024 * 1024;

export class KafkaWriter implements Writer {
  readonly lifetime = sharedController();
  private readonly queues = new Map<string, PartitionQueue>();
  private readonly compression: Compression;
  private readonly deliveryTimeoutMs: number;
  private readonly transactions: Transactions | undefined;
  private readonly sender: Sender;
  private cancelExpiry: (() => void) | undefined;

  constructor(cluster: Cluster, options: WriterOptions) {
    const {
      compression = 'none',
      deliveryTimeoutMs = 120_000,
      transactionTimeoutMs = 60_000,
    } = options;
    const { transactionalId, onRetry } = options;
    const { signal } = this.lifetime;
    this.compression = choiceOption('compression', compression, COMPRESSIONS);
    this.deliveryTimeoutMs = integerOption('deliveryTimeoutMs', deliveryTimeoutMs);
    if (transactionalId !== undefined) {
      const timeoutMs = integerOption('transactionTimeoutMs', transactionTimeoutMs);
      const retry = { timeoutMs: deliveryTimeoutMs, signal, onRetry };
      this.transactions = new Transactions(cluster, transactionalId, timeoutMs, retry);
    }
    const { transactions } = this;
    const isIdempotent = options.acks !== 'leader' || transactions !== undefined;
    this.sender = new Sender({ cluster, isIdempotent, transactions, signal, onRetry });
    signal.addEventListener('abort', () => {
      this.cancelExpiry?.();
      for (const { batches } of this.sender.queues)
        for (const batch of batches) batch.fail(signal.reason);
    });
  }

  append(partition: TopicPartition, records: BatchBuilder): Promise<Appended> {
    const refusal = this.refusal(partition, records);
    if (refusal) return Promise.reject(refusal);
    const key = partitionKey(partition);
    let queue = this.queues.get(key);
    if (!queue) this.queues.set(key, (queue = new PartitionQueue(partition, !!this.transactions)));

    const { compression, sender } = this;
    const batch = new PendingBatch(records, performance.now() + this.deliveryTimeoutMs);
    queue.batches.push(batch);
    sender.queues.add(queue);
    sender.schedule();
    if (compression !== 'none') {
      void batch
        .compress(compression)
        .catch((error: unknown) => batch.fail(error))
        .then(() => sender.schedule());
    }
    if (!this.cancelExpiry) this.expireAt(batch.deadline);
    return batch.outcome;
  }

  async initTransactions(): Promise<void> {
    await this.requireTransactions().init();
  }

  async commitInTransaction(member: MemberIdentity, commits: readonly Commit[]): Promise<void> {
    await this.requireTransactions().commitOffsets(member, commits);
  }

  async endTransaction(outcome: 'commit' | 'abort'): Promise<void> {
    const transactions = this.requireTransactions();
    // What a batch that timed out has left on its way would land in the next transaction.
    await this.sender.idle();
    try {
      await transactions.end(outcome);
    } finally {
      // Preparing a partition again is what adds it to the next transaction.
      for (const queue of this.queues.values()) queue.address = undefined;
    }
  }

  close(): Promise<void> {
    this.lifetime.abort(closedError());
    return Promise.resolve();
  }

  private refusal(partition: TopicPartition, records: BatchBuilder): Error | undefined {
    if (this.lifetime.signal.aborted) return closedError();
    if (records.length === 0)
      return new MillraceError('INVALID_MESSAGE', 'A batch needs a record.');
    if (records.byteLength <= MAX_BATCH_BYTES) return undefined;
    return new MillraceError(
      'RECORD_TOO_LARGE',
      `A batch of ${records.byteLength} bytes for ${nameOf(partition)} is over the limit of ${MAX_BATCH_BYTES}. Send less.`,
    );
  }

  private requireTransactions(): Transactions {
    this.lifetime.signal.throwIfAborted();
    if (this.transactions) return this.transactions;
    throw new MillraceError('INVALID_OPTION', 'Transactions need the transactionalId option.');
  }

  private expireAt(deadline: number): void {
    this.cancelExpiry = systemClock.schedule(deadline - performance.now(), () => this.expire());
  }

  private expire(): void {
    const now = performance.now();
    let earliest = Infinity;
    for (const queue of this.sender.queues) {
      for (const batch of queue.batches.filter(({ isSettled }) => !isSettled)) {
        if (batch.deadline > now) earliest = Math.min(batch.deadline, earliest);
        else this.timeOut(queue, batch);
      }
    }
    this.cancelExpiry = undefined;
    if (earliest < Infinity) this.expireAt(earliest);
    this.sender.schedule();
  }

  private timeOut(queue: PartitionQueue, batch: PendingBatch): void {
    batch.mayBeStored ||= batch.isInFlight;
    const cause = queue.lastError;
    const error = new MillraceError(
      'DELIVERY_TIMEOUT',
      `Records for ${nameOf(queue)} were not acknowledged in ${this.deliveryTimeoutMs} ms, and ` +
        `${batch.mayBeStored ? 'may have been' : 'were not'} stored. ` +
        (cause === undefined ? "Check the cluster's health." : messageOf(cause)),
      { cause, retriable: true },
    );
    queue.giveUp(batch, error);
    this.transactions?.spoil(error);
  }
}
