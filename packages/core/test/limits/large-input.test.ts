import { randomBytes } from 'node:crypto';
import { ObjectStorageSink, S3Store, verifyArchive } from '@millrace/cos';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createBucket, deleteBucket, s3Client } from '../../../../tools/servers/aws.js';
import {
  createTopic,
  servers,
  startKafkaCluster,
  uniqueName,
  withAdmin,
  type KafkaCluster,
} from '../../../../tools/servers/index.js';
import { Pipeline, PscConsumer, PscProducer, type ProducerMessage } from '../../src/index.js';
import { eventually, named } from './support.js';

describe.skipIf(!servers.kafka || !servers.s3)(
  'with default settings',
  { timeout: 300_000 },
  () => {
    // So many partitions would slow down the broker that other tests share.
    let cluster: KafkaCluster;
    beforeAll(async () => {
      cluster = await startKafkaCluster({
        size: 1,
        settings: { 'log.index.size.max.bytes': 4096 },
      });
    }, 300_000);
    afterAll(() => cluster?.close());

    /** Takes the messages through a producer, a consumer and an archive, and checks each. */
    async function carry(messages: (ProducerMessage & { value: string })[]) {
      const { brokers } = cluster;
      const topics = [...new Set(messages.map(({ topic }) => topic))];
      const sent = messages.map(({ value }) => value).sort();
      await using producer = new PscProducer({ brokers });
      await producer.sendBatch(messages);

      const consumed = [];
      const consumer = new PscConsumer({ brokers, groupId: uniqueName() });
      onTestFinished(() => consumer.close());
      await consumer.subscribe(topics);
      while (consumed.length < sent.length) {
        for (const { value } of await consumer.poll()) consumed.push(String(value));
      }
      await consumer.commit();
      expect(consumed.sort()).toEqual(sent);
      const committed = await consumer.committed();
      expect(committed.reduce((sum, { nextOffset }) => sum + nextOffset, 0)).toBe(sent.length);
      await consumer.close();

      const bucket = await createBucket();
      const store = new S3Store({ bucket, client: () => s3Client() });
      onTestFinished(() => store.close().then(() => deleteBucket(bucket)));
      const sink = new ObjectStorageSink({ store });
      await new Pipeline({ brokers, topics, groupId: uniqueName(), sink }).run({
        until: 'caught-up',
      });
      const archived = [];
      for await (const key of store.list('part-')) {
        archived.push(
          ...String(await store.get(key))
            .trim()
            .split('\n'),
        );
      }
      expect(archived.sort()).toEqual(sent);
      expect((await verifyArchive({ store })).ok).toBe(true);
    }

    test('a record of 10 MB goes through, between small ones', async () => {
      const configs = { 'max.message.bytes': 11_000_000 };
      const topic = await createTopic({ brokers: cluster.brokers, configs });
      const values = ['before', randomBytes(5_000_000).toString('hex'), 'after'];
      await carry(values.map((value) => ({ topic, value })));
    });

    test('100 topics go through', async () => {
      const topics = named('topic-', 100);
      await withAdmin(async (admin) => {
        const layouts = topics.map((topic) => ({ topic, numPartitions: 1 }));
        await admin.createTopics({ topics: layouts, waitForLeaders: false, timeout: 60_000 });
        await eventually(async () =>
          expect(await admin.listTopics()).toEqual(expect.arrayContaining(topics)),
        );
      }, cluster.brokers);
      await carry(
        topics.flatMap((topic) => named(`${topic}-`, 10).map((value) => ({ topic, value }))),
      );
    });

    test('1,000 partitions go through', async () => {
      const topic = await createTopic({ brokers: cluster.brokers, partitions: 1000 });
      await carry(
        named('record-', 10_000).map((value, index) => ({ topic, partition: index % 1000, value })),
      );
    });
  },
);
