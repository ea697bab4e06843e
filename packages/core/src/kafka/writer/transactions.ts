import { sleep, systemClock } from '../../clock.js';
import { hasCode, isRetriable, messageOf, MillraceError } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import type { Commit, MemberIdentity, RetryListener } from '../../transport/transport.js';
import type { Cluster, RetryOptions } from '../cluster.js';
import {
  checkCommitted,
  commitRefused,
  groupKey,
  isFencedOff,
  splitCommits,
  toCommitLists,
} from '../group/commits.js';
import { Lane } from '../network/lane.js';
import {
  AddOffsetsToTxn,
  AddPartitionsToTxn,
  EndTxn,
  InitProducerId,
  TxnOffsetCommit,
} from '../protocol/apis.js';
import { accepted, BrokerError, isBrokerError } from '../protocol/broker-errors.js';
import { byTopic, nameOf } from '../protocol/topic-lists.js';
import { NO_PRODUCER, type Producer } from './pending-batch.js';

/** The previous transaction's markers take a few milliseconds, which is no outage. */
const QUICK_RETRIES = 20;

/** A leader or coordinator has lost track of this transaction, as in a failover. The next may work. */
export function isOutOfStep(error: unknown): boolean {
  return isBrokerError(
    error,
    'INVALID_TXN_STATE',
    'TRANSACTION_ABORTABLE',
    'INVALID_PRODUCER_ID_MAPPING',
    'OUT_OF_ORDER_SEQUENCE_NUMBER',
    'UNKNOWN_PRODUCER_ID',
  );
}

function commitUncertain(id: string, cause: unknown): MillraceError {
  return new MillraceError(
    'TRANSACTION_UNCERTAIN',
    `The transaction of ${id} may have been committed before this: ${messageOf(cause)}`,
    { cause },
  );
}

/** A transactional id, and its one transaction at a time. */
export class Transactions {
  readonly id: string;
  private readonly cluster: Cluster;
  private readonly lane: Lane;
  private readonly timeoutMs: number;
  private readonly retry: RetryOptions & { signal: AbortSignal };
  private readonly enlisted = new Set<string>();
  private producer = NO_PRODUCER;
  private initializing: Promise<void> | undefined;
  /** Until the epoch is raised, something of the last transaction may be open or on its way. */
  private needsNewEpoch = true;
  /** A request went unanswered, so a copy of it could still land in the next transaction. */
  private hasStrayRequest = false;
  private isOpen = false;
  private mayBeCommitted = false;
  private doom: MillraceError | undefined;
  private fence: unknown;

  constructor(
    cluster: Cluster,
    id: string,
    timeoutMs: number,
    retry: RetryOptions & { signal: AbortSignal },
  ) {
    this.cluster = cluster;
    this.id = id;
    this.timeoutMs = timeoutMs;
    const onRetry: RetryListener = (error, attempt) => {
      this.noteRetry(error);
      retry.onRetry?.(error, attempt);
    };
    this.retry = { ...retry, onRetry };
    this.lane = new Lane(cluster.dialer);
    retry.signal.addEventListener('abort', () => this.lane.close());
  }

  get isSpoiled(): boolean {
    return this.doom !== undefined && !this.needsNewEpoch;
  }

  /** Has the coordinator raise the epoch, which aborts what is open and fences older writers. */
  async init(): Promise<void> {
    if (this.fence) throw this.fence as Error;
    if (!this.needsNewEpoch) return;
    await (this.initializing ??= this.newEpoch().finally(() => (this.initializing = undefined)));
  }

  /** Must come before a partition's first batch in each transaction. */
  async enlist(partitions: readonly TopicPartition[]): Promise<Producer> {
    await this.open();
    const added = partitions.filter((partition) => !this.enlisted.has(partitionKey(partition)));
    if (added.length === 0) return this.producer;
    const request = { ...this.signature(), topics: byTopic(added, ({ partition }) => partition) };
    await this.step(async (address) => {
      const { topics } = await this.lane.send(address, AddPartitionsToTxn, request);
      for (const { topic, partitions } of topics) {
        for (const { partition, error } of partitions) {
          if (!error || error === 'OPERATION_NOT_ATTEMPTED') continue;
          throw new BrokerError(error, `add ${nameOf({ topic, partition })} to a transaction`);
        }
      }
    });
    for (const partition of added) this.enlisted.add(partitionKey(partition));
    return this.producer;
  }

  async commitOffsets(member: MemberIdentity, commits: readonly Commit[]): Promise<void> {
    if (commits.length === 0) return;
    await this.open();
    const { cluster, lane } = this;
    const { groupId } = member;
    const request = { ...this.signature(), ...member };
    await this.step(async (address) => {
      accepted(
        await lane.send(address, AddOffsetsToTxn, request),
        `add group ${groupId} to a transaction`,
      );
    });
    try {
      for (const part of splitCommits(groupId, commits)) {
        const send = async (address: string): Promise<void> => {
          const topics = toCommitLists(part);
          checkCommitted(
            groupId,
            await lane.send(address, TxnOffsetCommit, { ...request, topics }),
          );
        };
        await cluster.retry(() => cluster.atCoordinator(groupKey(groupId), send), this.retry);
      }
    } catch (error) {
      this.spoil(error);
      throw isFencedOff(error)
        ? commitRefused(groupId, 'it has rebalanced. Abort the transaction.', error)
        : error;
    }
  }

  async end(outcome: 'commit' | 'abort'): Promise<void> {
    if (this.fence) throw this.fence as Error;
    if (!this.isOpen && !this.doom) return;
    const commit = outcome === 'commit';
    this.needsNewEpoch = true;
    if (commit && this.doom) throw this.doom;
    if (!this.isOpen) {
      this.forgetTransaction();
      return;
    }
    // A commit that failed may still be on its way.
    let isClean = !this.doom && !this.mayBeCommitted;
    this.mayBeCommitted ||= commit;
    let attempts = 0;
    try {
      await this.request(async (address) => {
        attempts++;
        const reply = await this.lane.send(address, EndTxn, { ...this.signature(), commit });
        accepted(reply, `${outcome} the transaction of ${this.id}`);
      });
    } catch (error) {
      // A refusal of the repeat says nothing of the first request.
      if (commit && attempts > 1 && !isRetriable(error)) throw commitUncertain(this.id, error);
      const neverBegan = isBrokerError(error, 'INVALID_TXN_STATE', 'INVALID_PRODUCER_ID_MAPPING');
      if (this.mayBeCommitted || !neverBegan) throw error;
      isClean = false;
    }
    this.forgetTransaction();
    this.needsNewEpoch = !isClean || this.hasStrayRequest;
  }

  /** A request of this transaction is to be sent again. */
  noteRetry(error: unknown): void {
    if (!(error instanceof BrokerError)) this.hasStrayRequest = true;
  }

  /** Something in the open transaction has failed in a way that leaves only abort. */
  spoil(cause: unknown): MillraceError {
    if (hasCode(cause, 'PRODUCER_FENCED')) this.fence = cause;
    const retriable = isRetriable(cause) || isOutOfStep(cause);
    return (this.doom ??= new MillraceError(
      'TRANSACTION_FAILED',
      `The transaction of ${this.id} can only be aborted. ${messageOf(cause)}`,
      { cause, retriable },
    ));
  }

  private async open(): Promise<void> {
    await this.init();
    if (this.doom) throw this.doom;
    this.isOpen = true;
  }

  private async newEpoch(): Promise<void> {
    const { producerId, producerEpoch } = await this.request(async (address) => {
      if (this.isOpen) await this.abortLeftover(address);
      const request = { ...this.signature(), transactionTimeoutMs: this.timeoutMs };
      return accepted(
        await this.lane.send(address, InitProducerId, request),
        `register ${this.id}`,
      );
    });
    this.producer = { producerId, producerEpoch };
    this.forgetTransaction();
    this.needsNewEpoch = this.hasStrayRequest = false;
  }

  /**
   * Asked for a new epoch in mid-transaction, an older broker fences the asker too. A refusal for
   * good means that nothing of ours is open, and the request for the epoch then shows where we stand.
   */
  private async abortLeftover(address: string): Promise<void> {
    const { error } = await this.lane.send(address, EndTxn, { ...this.signature(), commit: false });
    const refusal = error && new BrokerError(error, `abort the transaction of ${this.id}`);
    if (refusal?.retriable) throw refusal;
  }

  private forgetTransaction(): void {
    this.enlisted.clear();
    this.isOpen = this.mayBeCommitted = false;
    this.doom = undefined;
  }

  private signature(): Producer & { transactionalId: string } {
    return { transactionalId: this.id, ...this.producer };
  }

  private async step(work: (address: string) => Promise<void>): Promise<void> {
    try {
      await this.request(work);
    } catch (error) {
      const doom = this.spoil(error);
      throw isOutOfStep(error) ? doom : error;
    }
  }

  private async request<Result>(work: (address: string) => Promise<Result>): Promise<Result> {
    const { cluster, retry } = this;
    const persist = async (address: string): Promise<Result> => {
      for (let tries = 1; ; tries++) {
        try {
          return await work(address);
        } catch (error) {
          if (hasCode(error, 'PRODUCER_FENCED')) this.fence = error;
          if (!isBrokerError(error, 'CONCURRENT_TRANSACTIONS') || tries > QUICK_RETRIES)
            throw error;
          await sleep(systemClock, tries, retry.signal);
        }
      }
    };
    const coordinated = { key: this.id, isTransaction: true };
    return cluster.retry(() => cluster.atCoordinator(coordinated, persist), retry);
  }
}
