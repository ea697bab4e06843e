import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { DeleteObjectCommand } from '@aws-sdk/client-s3';
import { Pipeline, PscProducer } from '@millrace/core';
import { byJsonDate, ObjectStorageSink, S3Store } from '@millrace/cos';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createBucket, deleteBucket, s3Client } from '../../../../tools/servers/aws.js';
import {
  createTopic,
  deleteTopic,
  requireServer,
  servers,
  spawnWorker,
  withAdmin,
} from '../../../../tools/servers/index.js';
import { dataKeysOf, readAll } from '../support.js';

async function setUp(partitions) {
  const { brokers } = requireServer('kafka');
  const [topic, bucket] = await Promise.all([createTopic({ partitions }), createBucket()]);
  const client = s3Client();
  const store = new S3Store({ bucket, client });
  const producer = new PscProducer({ brokers });
  onTestFinished(async () => {
    await Promise.all([producer.close(), deleteTopic(topic), deleteBucket(bucket)]);
    client.destroy();
  }, 60_000);

  const sent = [];
  const produce = (count) =>
    producer.sendBatch(
      Array.from({ length: count }, () => {
        const id = sent.push(sent.length) - 1;
        const value = JSON.stringify({ id, timestamp: `2027-01-0${1 + (id % 2)}T10:00:00Z` });
        return { topic, partition: (id >> 1) % partitions, value };
      }),
    );
  const pipeline = (options = {}, itsStore = store) => {
    const sink = new ObjectStorageSink({ store: itsStore, partitioner: byJsonDate('timestamp') });
    return new Pipeline({ brokers, topics: [topic], groupId: topic, sink, ...options });
  };
  const storedIds = async () => {
    const text = (await readAll(store, await dataKeysOf(store))).toString();
    return text
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line).id)
      .sort((a, b) => a - b);
  };
  return { topic, bucket, client, store, sent, produce, pipeline, storedIds };
}

describe.skipIf(!servers.kafka || !servers.s3)('on Kafka and S3', { timeout: 240_000 }, () => {
  test('two processes that are killed again and again store each record once', async () => {
    const { topic, bucket, sent, produce, storedIds } = await setUp(4);
    const start = (until = undefined) => {
      const flush = { bytes: randomInt(1000, 20_000), intervalMs: randomInt(50, 300) };
      const args = [JSON.stringify({ topic, bucket, flush, until })];
      const worker = spawnWorker(new URL('./archiver.ts', import.meta.url), { args });
      onTestFinished(() => worker.kill());
      return worker;
    };
    let producing = true;
    const production = (async () => {
      while (producing) await Promise.all([produce(randomInt(1, 40)), delay(20)]);
    })();
    let kills = 0;
    let replays = 0;
    const keepKilling = async () => {
      // A kill proves little unless it lands between an intent and its advance.
      while (kills < 10 || replays === 0) {
        const worker = start();
        await worker.waitForOutput(/written/);
        await delay(randomInt(1200));
        await worker.kill();
        kills++;
        if (worker.output().includes('again')) replays++;
      }
    };
    await Promise.all([keepKilling(), keepKilling()]).finally(() => (producing = false));
    await production;
    const last = start('caught-up');
    expect(await last.exited, last.output()).toBe(0);
    expect(await storedIds()).toEqual(sent);
  });

  test.each(['deleted', 'reset'])(
    'a group that is %s doubles nothing, and refills',
    async (rewind) => {
      const { topic, bucket, client, store, sent, produce, pipeline, storedIds } = await setUp(2);
      await produce(1000);
      await pipeline({ flush: { bytes: 4000 } }).run({ until: 'caught-up' });
      const keys = await dataKeysOf(store);
      for (const Key of [keys[2], keys.at(-1)])
        await client.send(new DeleteObjectCommand({ Bucket: bucket, Key }));
      expect((await storedIds()).length).toBeLessThan(1000);
      await produce(100);
      const partitions = [0, 1].map((partition) => ({ partition, offset: '17' }));
      await withAdmin((admin) =>
        rewind === 'deleted'
          ? admin.deleteGroups([topic])
          : admin.setOffsets({ groupId: topic, topic, partitions }),
      );
      await pipeline({ flush: { bytes: 2700 } }).run({ until: 'caught-up' });
      expect(await storedIds()).toEqual(sent);
    },
  );

  test('a role that may not list gets an event, and its records are stored', async () => {
    const { bucket, sent, produce, pipeline, storedIds } = await setUp(1);
    await produce(10);
    const client = s3Client({ credentials: { ...requireServer('s3').writeOnlyCredentials } });
    onTestFinished(() => client.destroy());
    const writeOnly = pipeline({}, new S3Store({ bucket, client }));
    const listener = vi.fn();
    writeOnly.on('storedRangesUnavailable', listener);
    await writeOnly.run({ until: 'caught-up' });
    expect(listener).toHaveBeenCalledOnce();
    expect(await storedIds()).toEqual(sent);
  });

  test('three records and then silence give objects once the interval passes', async () => {
    const { produce, pipeline, storedIds } = await setUp(1);
    await using live = pipeline({ flush: { intervalMs: 500 } });
    const written = new Promise((resolve) => live.on('written', resolve));
    await produce(3);
    await Promise.race([written, live.run()]);
    expect(await storedIds()).toEqual([0, 1, 2]);
  });
});
