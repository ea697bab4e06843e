import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { isRetriable, Pipeline, PscConsumer, PscProducer } from '@millrace/core';
import { byJsonField, ObjectStorageSink, S3Store } from '@millrace/cos';
import { s3Client } from '../../servers/aws.js';
import { COPY_TOPIC, SESSION_TIMEOUT_MS, TOPIC, type Orders, type Reader } from './plan.js';
import { report, reportError, reportHandovers, reportRetries } from './report.js';

const FLUSH_INTERVAL_MS = 500;
const COPY_INTERVAL_MS = 300;
const SABOTAGE_EVERY = 50;

function memberOf(groupId: Reader, { brokers }: Orders) {
  return { brokers, groupId, sessionTimeoutMs: SESSION_TIMEOUT_MS };
}

/** Each joins its group until the signal aborts, and then stops gracefully. */
export const MEMBER = [consume, archive, copy];

async function consume(orders: Orders, signal: AbortSignal): Promise<void> {
  await using consumer = new PscConsumer(memberOf('consumer', orders));
  reportRetries('consumer', consumer);
  reportHandovers('consumer', consumer);
  await consumer.subscribe(TOPIC);
  for await (const { partition, offset, value } of consumer.messages({ signal })) {
    if (orders.sabotage && offset % SABOTAGE_EVERY === 0) continue;
    report({ type: 'consumed', partition, offset, value: String(value) });
  }
}

async function archive(orders: Orders, signal: AbortSignal): Promise<void> {
  const client = () => s3Client({ endpoint: orders.storeEndpoint });
  const pipeline = new Pipeline({
    ...memberOf('archive', orders),
    topics: [TOPIC],
    sink: new ObjectStorageSink({
      store: new S3Store({ bucket: orders.bucket, client }),
      // Two objects to a segment, so that a kill can leave one half written.
      partitioner: byJsonField('kind'),
    }),
    flush: { intervalMs: FLUSH_INTERVAL_MS },
  });
  reportRetries('archive', pipeline);
  reportHandovers('archive', pipeline);
  pipeline.on('written', async ({ partition, replayed }) => {
    if (replayed) report({ type: 'replayed' });
    // Segments finish in any order. It is the partition's offset that has nothing missing before it.
    await nextTurn();
    const durable = pipeline.stats().partitions.find((each) => each.partition === partition);
    report({ type: 'progress', reader: 'archive', partition, nextOffset: durable?.offset ?? 0 });
  });
  await pipeline.run({ signal });
}

/** Copies the topic in transactions that carry the consumer's offsets. */
async function copy(orders: Orders, signal: AbortSignal): Promise<void> {
  await using consumer = new PscConsumer({ ...memberOf('copier', orders), autoCommit: false });
  // A dead member's transaction holds its partitions' offsets, just as its session does.
  const transactionTimeoutMs = SESSION_TIMEOUT_MS;
  await using producer = new PscProducer({ brokers: orders.brokers, transactionTimeoutMs });
  reportRetries('copier', consumer);
  reportRetries('copier', producer);
  reportHandovers('copier', consumer);
  // A client that has never reached the cluster takes any fault for a wrong address.
  await producer.partitionCount(COPY_TOPIC);
  await consumer.subscribe(TOPIC);
  while (!signal.aborted) {
    const messages = await consumer.poll();
    if (messages.length === 0) continue;
    const copies = messages.map(({ partition, value }) => ({
      topic: COPY_TOPIC,
      partition,
      value,
    }));
    try {
      await producer.transaction((tx) => tx.sendBatch(copies), { consumer });
      const ends = new Map(messages.map(({ partition, offset }) => [partition, offset + 1]));
      for (const [partition, nextOffset] of ends) {
        report({ type: 'progress', reader: 'copier', partition, nextOffset });
      }
    } catch (error) {
      reportError(isRetriable(error) ? 'retry' : 'failure', 'copier', error);
    }
    await sleep(COPY_INTERVAL_MS);
  }
}
