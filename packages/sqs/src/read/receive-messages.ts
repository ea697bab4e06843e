import { setTimeout as sleep } from 'node:timers/promises';
import type { Message, ReceiveMessageRequest } from '@aws-sdk/client-sqs';
import { integerOption, isRetriable } from '@millrace/core/errors';
import { Queue, type QueueOptions } from '../aws/queue.js';
import { Lease } from './lease.js';
import { readMessage, type ReadOptions, type ReceivedRecord } from './read-message.js';

const OUTAGE_PAUSE_MS = 1000;

export interface ReceiveOptions extends QueueOptions, ReadOptions {
  /** Ends the loop once the message in hand is handled, and deletes that message. */
  signal?: AbortSignal;
  /** Ends the loop at the first poll that brings nothing. */
  until?: 'empty';
  /** How long a poll waits for a message, from 1 to 20. Default 20. */
  waitSeconds?: number;
  /** How long a crashed receiver's messages stay hidden. A slow one renews it. Default 30. */
  visibilitySeconds?: number;
  /** With this, a message that cannot be read stays in the queue and the loop goes on. */
  onUnreadable?: (error: unknown, message: Message) => unknown;
  /** Told of each outage that the loop rides out. */
  onOutage?: (error: unknown) => void;
}

export interface Delivery {
  records: ReceivedRecord[];
  message: Message;
}

/**
 * Long-polls a queue. A message counts as handled, and is deleted, when the loop asks for the next
 * one. After a `throw` or a `break` it goes back to the queue.
 * @example
 * for await (const { records } of receiveMessages({ queueName: 'orders' })) console.log(records);
 */
export async function* receiveMessages(options: ReceiveOptions): AsyncGenerator<Delivery, void> {
  const { signal, waitSeconds = 20, visibilitySeconds = 30, onOutage = () => undefined } = options;
  const queue = new Queue(options);
  const request = {
    MaxNumberOfMessages: 10,
    WaitTimeSeconds: integerOption('waitSeconds', waitSeconds),
    VisibilityTimeout: integerOption('visibilitySeconds', visibilitySeconds),
    MessageAttributeNames: ['All'],
    MessageSystemAttributeNames: ['All'],
  } satisfies Partial<ReceiveMessageRequest>;
  const poll = async (): Promise<Message[]> =>
    (await queue.call('ReceiveMessage', request, signal, waitSeconds * 1000)).Messages ?? [];

  try {
    // The first poll is not retried, so that a wrong address fails at once.
    let messages = await poll();
    while (messages.length > 0 || options.until !== 'empty') {
      const lease = new Lease(queue, messages, visibilitySeconds, onOutage);
      try {
        yield* deliver(messages, lease, queue.isFifo, options);
      } finally {
        await lease.end();
      }
      messages = await rideOutOutages(poll, options);
    }
  } catch (error) {
    if (!signal?.aborted || error !== signal.reason) throw error;
  } finally {
    await queue.close();
  }
}

async function* deliver(
  messages: readonly Message[],
  lease: Lease,
  isFifo: boolean,
  options: ReceiveOptions,
): AsyncGenerator<Delivery, void> {
  const blockedGroups = new Set<string | undefined>();
  for (const message of messages) {
    options.signal?.throwIfAborted();
    // No FIFO message may overtake one that was left behind.
    const { MessageGroupId } = message.Attributes ?? {};
    const isBlocked = isFifo && blockedGroups.has(MessageGroupId);
    const records = isBlocked ? undefined : await readOrReport(message, options);
    if (records) {
      yield { records, message };
      lease.markHandled(message);
    } else {
      blockedGroups.add(MessageGroupId);
      lease.letExpire(message);
    }
  }
}

async function readOrReport(
  message: Message,
  options: ReceiveOptions,
): Promise<ReceivedRecord[] | undefined> {
  try {
    return await rideOutOutages(() => readMessage(message, options), options);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!options.onUnreadable) throw error;
    await options.onUnreadable(error, message);
    return undefined;
  }
}

async function rideOutOutages<T>(
  attempt: () => Promise<T>,
  { signal, onOutage }: ReceiveOptions,
): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (!isRetriable(error)) throw error;
      onOutage?.(error);
    }
    await sleep(OUTAGE_PAUSE_MS, undefined, { signal }).catch(() => undefined);
  }
}
