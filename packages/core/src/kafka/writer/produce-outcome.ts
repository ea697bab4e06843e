import { hasCode, isRetriable, MillraceError } from '../../errors.js';
import type { Produce, ReplyOf } from '../protocol/apis.js';
import { BrokerError, isBrokerError } from '../protocol/broker-errors.js';
import { nameOf } from '../protocol/topic-lists.js';
import type { PartitionQueue } from './partition-queue.js';
import type { PendingBatch } from './pending-batch.js';
import { isOutOfStep, type Transactions } from './transactions.js';

export interface Shipment {
  readonly topic: string;
  readonly queue: PartitionQueue;
  readonly batch: PendingBatch;
}

type Answer = ReplyOf<typeof Produce>['topics'][number]['partitions'][number];

/** Acts on the broker's answer for one batch. */
export function applyAnswer(
  shipment: Shipment,
  answer: Answer | undefined,
  transactions?: Transactions,
): void {
  const { queue, batch } = shipment;
  if (answer && (!answer.error || answer.error === 'DUPLICATE_SEQUENCE_NUMBER')) {
    const { baseOffset, logAppendTime } = answer;
    // For a repeat, a broker gives back the batch's own timestamp in that field.
    const isEcho = batch.mayBeStored && logAppendTime === batch.maxTimestamp;
    batch.succeed(logAppendTime >= 0 && !isEcho ? { baseOffset, logAppendTime } : { baseOffset });
    if (queue.address !== undefined) queue.confirm();
    return;
  }
  const action = `store records in ${nameOf(queue)}`;
  const error = new BrokerError(answer?.error ?? 'UNKNOWN_SERVER_ERROR', action, answer?.detail);
  applyFailure(shipment, error, transactions);
}

/** Decides whether a batch is sent again as it is, sent again with a new number, or given up. */
export function applyFailure(
  { queue, batch }: Shipment,
  error: unknown,
  transactions?: Transactions,
): void {
  const isOutOfSequence = isBrokerError(
    error,
    'OUT_OF_ORDER_SEQUENCE_NUMBER',
    'UNKNOWN_PRODUCER_ID',
    'INVALID_PRODUCER_EPOCH',
  );
  if (isRetriable(error)) {
    batch.mayBeStored = true;
    transactions?.noteRetry(error);
    queue.suspend(error);
  } else if (isOutOfSequence && !transactions) {
    // Behind a failed batch this is to be expected, and sending both again in order mends it.
    const isFirst = queue.isFirstUnsettled(batch);
    queue.mustRenumber ||= isFirst;
    queue.suspend(isFirst && !queue.hasGap ? sequenceLost(queue, error) : queue.lastError);
  } else if (!transactions || (hasCode(error, 'RECORD_TOO_LARGE') && !batch.mayBeStored)) {
    queue.giveUp(batch, error);
  } else {
    const doom = transactions.spoil(error);
    queue.giveUp(batch, isOutOfStep(error) ? doom : error);
    queue.suspend(undefined);
  }
}

function sequenceLost(queue: PartitionQueue, cause: unknown): MillraceError {
  return new MillraceError(
    'SEQUENCE_LOST',
    `The leader of ${nameOf(queue)} has no trace of this producer's last records. They have ` +
      'expired, or were lost in an unclean leader election. Writing goes on.',
    { cause, retriable: true },
  );
}
