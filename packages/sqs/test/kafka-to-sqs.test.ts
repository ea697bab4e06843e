import { DeleteQueueCommand, CreateQueueCommand } from '@aws-sdk/client-sqs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Pipeline, PscProducer } from '@millrace/core';
import { SqsSink } from '@millrace/sqs';
import {
  createTopic,
  deleteTopic,
  servers,
  spawnWorker,
  withAdmin,
} from '../../../tools/servers/index.js';
import { createQueue } from './support/elasticmq.js';
import { events, key } from './support/formats.js';

const PARTITIONS = 3;
const KEYS = 12;

async function filledTopic(count) {
  const topic = await createTopic({ partitions: PARTITIONS });
  onTestFinished(() => deleteTopic(topic));
  const producer = new PscProducer({ brokers: servers.kafka.brokers });
  await producer.sendBatch(
    events(count).map((value, i) => ({
      topic,
      partition: i % PARTITIONS,
      key: `k${i % KEYS}`,
      value,
    })),
  );
  await producer.close();
  return topic;
}

/** The ids of the events that reached the queue, in the order of their arrival. */
async function mirrorThroughKills({ fifo, format, count }) {
  const [topic, queue] = [await filledTopic(count), await createQueue({ fifo })];
  for (const dieAfter of [2, 11, 7, 14, 0]) {
    const worker = spawnWorker(new URL('./support/mirror-worker.ts', import.meta.url), {
      args: [topic, queue.queueUrl, format, String(dieAfter)],
    });
    onTestFinished(() => worker.kill());
    expect(await worker.exited, worker.output()).toBe(dieAfter ? 'SIGKILL' : 0);
  }
  return (await queue.drain({ key })).records.map(({ value }) => JSON.parse(value).id);
}

const upTo = (count) => [...Array(count).keys()];

describe.skipIf(!servers.kafka || !servers.sqs)(
  'from Kafka to ElasticMQ',
  { timeout: 180_000 },
  () => {
    test.each([
      ['plain', 900, KEYS],
      ['packed', 12_000, PARTITIONS],
    ])(
      'through kill -9, FIFO gets each %s record once and in order',
      async (format, count, groups) => {
        const ids = await mirrorThroughKills({ fifo: true, format, count });
        const byGroup = (list) => list.toSorted((a, b) => (a % groups) - (b % groups));
        expect(byGroup(ids)).toEqual(byGroup(upTo(count)));
      },
    );

    test('through kill -9, a standard queue loses none', async () => {
      const ids = await mirrorThroughKills({ fifo: false, format: 'plain', count: 900 });
      expect([...new Set(ids)].sort((a, b) => a - b)).toEqual(upTo(900));
      // Proof that the kills fell between a send and its commit.
      expect(ids.length).toBeGreaterThan(900);
    });

    test('a missing queue is a clear error, and the offsets stay', async () => {
      const [topic, queue] = [await filledTopic(30), await createQueue()];
      const { client, queueName, queueUrl } = queue;
      const run = (sink) =>
        new Pipeline({ brokers: servers.kafka.brokers, topics: [topic], groupId: topic, sink }).run(
          {
            until: 'caught-up',
          },
        );
      const expectFailure = async (sink) => {
        await expect(run(sink)).rejects.toMatchObject({
          code: 'SQS_QUEUE_NOT_FOUND',
          message: expect.stringContaining(queueName),
        });
        const [{ partitions }] = await withAdmin((admin) =>
          admin.fetchOffsets({ groupId: topic, topics: [topic] }),
        );
        expect(Math.max(...partitions.map(({ offset }) => Number(offset)))).toBeLessThanOrEqual(0);
      };

      const sink = new SqsSink({ client, queueUrl });
      await expectFailure({
        write: (segment, context) => sink.write(segment, context),
        open: () =>
          sink.open().then(() => client.send(new DeleteQueueCommand({ QueueUrl: queueUrl }))),
      });
      await expectFailure(new SqsSink({ client, queueUrl }));
      await expectFailure(new SqsSink({ client, queueName }));

      await client.send(new CreateQueueCommand({ QueueName: queueName }));
      await run(new SqsSink({ client, queueName }));
      expect((await queue.drain()).records).toHaveLength(30);
    });
  },
);
