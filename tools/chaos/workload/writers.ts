import { setTimeout as sleep } from 'node:timers/promises';
import { isRetriable, PscProducer } from '@millrace/core';
import { PARTITIONS, TOPIC, type Event, type Orders } from './plan.js';
import { report, reportError, reportRetries } from './report.js';

const SEND_INTERVAL_MS = 100;
const TRANSACTION_INTERVAL_MS = 300;
const ABORT_EVERY = 5;
const ON_PURPOSE = new Error('Aborted on purpose.');

export const WRITER = [writePlainly, writeTransactions];

function roundOf(kind: Event['kind'], writer: string, round: number) {
  return PARTITIONS.map((partition) => {
    const value = JSON.stringify({ kind, writer, partition, round } satisfies Event);
    return { topic: TOPIC, partition, value };
  });
}

/** Sends at a steady pace and awaits nothing, so that a fault finds several batches in flight. */
async function writePlainly(orders: Orders, signal: AbortSignal): Promise<void> {
  const { brokers, name, sabotage } = orders;
  const producer = new PscProducer({ brokers, acks: sabotage ? 'leader' : undefined });
  reportRetries('producer', producer);
  for (let round = 0; !signal.aborted; round++) {
    const sentAt = Date.now();
    for (const message of roundOf('plain', name, round)) {
      const { value, partition } = message;
      producer.send(message).then(
        ({ offset }) => report({ type: 'acknowledged', value, partition, offset, sentAt }),
        (error: unknown) => reportError('failure', 'producer', error),
      );
    }
    await sleep(SEND_INTERVAL_MS);
  }
  await producer.close();
}

/** Every writer has the same transactional id, so each settles what the last one left open. */
async function writeTransactions(orders: Orders, signal: AbortSignal): Promise<void> {
  const producer = new PscProducer({ brokers: orders.brokers, transactionalId: 'writer' });
  reportRetries('transactions', producer);
  for (let round = 0; !signal.aborted; round++) {
    const messages = roundOf('transactional', orders.name, round);
    const values = messages.map(({ value }) => value);
    const transaction = { type: 'transaction', values, sentAt: Date.now() } as const;
    report({ ...transaction, outcome: 'unknown' });
    try {
      await producer.transaction(async (tx) => {
        await tx.sendBatch(messages);
        if (round % ABORT_EVERY === ABORT_EVERY - 1) throw ON_PURPOSE;
      });
      report({ ...transaction, outcome: 'committed' });
    } catch (error) {
      if (error === ON_PURPOSE) report({ ...transaction, outcome: 'aborted' });
      else reportError(isRetriable(error) ? 'retry' : 'failure', 'transactions', error);
    }
    await sleep(TRANSACTION_INTERVAL_MS);
  }
  await producer.close();
}
