import { randomBytes } from 'node:crypto';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import { PscConsumer, PscProducer, type ConsumerOptions } from '@millrace/core';
import { describe, expect, test } from 'vitest';
import {
  requireServer,
  servers,
  spawnWorker,
  uniqueName,
  withAdmin,
} from '../../../../tools/servers/index.js';
import { brokerTopic, closing, eventually, numbers, take, takeTexts } from './support.js';

const connection = () => ({ brokers: requireServer('kafka').brokers });

async function subscribe(topic: string, options: ConsumerOptions = {}) {
  const consumer = closing(new PscConsumer({ ...connection(), groupId: uniqueName(), ...options }));
  await consumer.subscribe(topic);
  return consumer;
}

async function filledTopic(count: number, partitions = 1) {
  const topic = await brokerTopic({ partitions });
  const messages = numbers(count).map((value, i) => ({ topic, value, partition: i % partitions }));
  await closing(new PscProducer(connection())).sendBatch(messages);
  return topic;
}

describe.skipIf(!servers.kafka)('on the broker', () => {
  test.each(['none', 'lz4'] as const)(
    'with compression %s, a record too large for the topic fails alone',
    async (compression) => {
      const topic = await brokerTopic({ configs: { 'max.message.bytes': 5000 } });
      const producer = closing(new PscProducer({ ...connection(), compression }));
      const sends = [];
      for (const text of numbers(3000)) {
        const value = text === '1234' ? randomBytes(6000) : text;
        sends.push(
          producer.send({ topic, value }).then(
            () => [],
            ({ code }) => [`${text} ${code}`],
          ),
        );
        if (text.endsWith('00')) await turn();
      }
      expect((await Promise.all(sends)).flat()).toEqual(['1234 RECORD_TOO_LARGE']);
      expect(await takeTexts(await subscribe(topic), 2999)).toEqual(
        numbers(3000).filter((text) => text !== '1234'),
      );
    },
  );

  test('a record that a compacted topic refuses fails alone', async () => {
    const topic = await brokerTopic({ configs: { 'cleanup.policy': 'compact' } });
    const messages = numbers(9).map((value) => ({
      topic,
      value,
      key: value === '4' ? null : value,
    }));
    const sent = closing(new PscProducer(connection())).sendBatch(messages);
    await expect(sent).rejects.toMatchObject({ failures: [{ index: 4 }] });
  });

  test("a transaction's batch is split for a topic with a low limit", async () => {
    const topic = await brokerTopic({ configs: { 'max.message.bytes': 2000 } });
    const producer = closing(new PscProducer(connection()));
    await producer.transaction((tx) =>
      tx.sendBatch(numbers(1000).map((value) => ({ topic, value }))),
    );
    expect(await takeTexts(await subscribe(topic), 1000)).toEqual(numbers(1000));
  });

  test('a record of 10 MB goes there and back with default settings', async () => {
    const topic = await brokerTopic({ configs: { 'max.message.bytes': 11_000_000 } });
    const values = [Buffer.from('before'), randomBytes(10_000_000), Buffer.from('after')];
    await closing(new PscProducer(connection())).sendBatch(
      values.map((value) => ({ topic, value })),
    );
    const messages = await take(await subscribe(topic), 3);
    expect(messages.map(({ value }, i) => value?.equals(values[i]))).toEqual([true, true, true]);
  });

  test('a handler slower than the session keeps its membership, and a joiner repeats nothing', async () => {
    const [topic, groupId] = [await filledTopic(4, 2), uniqueName()];
    const slow = await subscribe(topic, { groupId, sessionTimeoutMs: 4000 });
    const seen: string[] = [];
    slow.on('lost', () => seen.push('lost'));
    const read = async (consumer: PscConsumer, beforeFirst = async () => {}) => {
      for await (const { value } of consumer)
        if (seen.push(String(value)) === 1) await beforeFirst();
    };
    void read(slow, async () => {
      void read(await subscribe(topic, { groupId }));
      await sleep(6000);
    });
    await eventually(() =>
      expect([seen.toSorted(), slow.assignment().length]).toEqual([numbers(4), 1]),
    );
  });

  test('transactions copy each record once, through aborts and a second member', async () => {
    const [from, to, groupId] = [await filledTopic(200, 2), await brokerTopic(), uniqueName()];
    let attempts = 0;
    const copy = async () => {
      const consumer = await subscribe(from, { groupId, autoCommit: false });
      const producer = closing(new PscProducer(connection()));
      for await (const batch of consumer.batches({ maxRecords: 10 })) {
        const work: Parameters<typeof producer.transaction>[0] = async (tx) => {
          await tx.sendBatch(Array.from(batch, ({ value }) => ({ topic: to, value })));
          if (++attempts === 2) void copy();
          if (attempts % 4 === 0) throw new Error('aborted on purpose');
        };
        await producer.transaction(work, { consumer }).catch(() => undefined);
      }
    };
    void copy();
    const reader = await subscribe(to);
    expect((await takeTexts(reader, 200)).sort()).toEqual(numbers(200).sort());
    expect(await reader.poll(300)).toEqual([]);
  });

  test('a new producer with the same transactional id fences the old one', async () => {
    const [topic, transactionalId] = [await brokerTopic(), uniqueName()];
    const [old, successor] = [0, 1].map(() =>
      closing(new PscProducer({ ...connection(), transactionalId })),
    );
    const fenced = old.transaction(async (tx) => {
      await tx.send({ topic, value: 'old' });
      await successor.initTransactions();
    });
    await expect(fenced).rejects.toMatchObject({ retriable: false });
    await successor.transaction((tx) => tx.send({ topic, value: 'new' }));
    expect(await takeTexts(await subscribe(topic), 1)).toEqual(['new']);
  });

  test('a transaction that timed out may be run again', async () => {
    const topic = await brokerTopic();
    const producer = closing(new PscProducer({ ...connection(), transactionTimeoutMs: 2000 }));
    const endless = producer.transaction(async (tx) => {
      for (;;) await Promise.all([tx.send({ topic, value: 'slow' }), sleep(100)]);
    });
    await expect(endless).rejects.toMatchObject({ code: 'TRANSACTION_FAILED', retriable: true });
    await eventually(() => producer.transaction((tx) => tx.send({ topic, value: 'quick' })));
    expect(await takeTexts(await subscribe(topic), 1)).toEqual(['quick']);
  });

  test('a static member comes back to its partitions without disturbing the other', async () => {
    const [topic, groupId] = [await filledTopic(2, 2), uniqueName()];
    const stays = await subscribe(topic, { groupId, instanceId: 'a' });
    await eventually(() => expect(stays.assignment()).toHaveLength(2));
    const restarts = await subscribe(topic, { groupId, instanceId: 'b' });
    await eventually(() => expect(restarts.assignment()).toHaveLength(1));
    const owned = restarts.assignment();
    const moved: unknown[] = [];
    stays.on('assigned', ({ partitions }) => moved.push(...partitions));
    await restarts.close();
    const restarted = await subscribe(topic, { groupId, instanceId: 'b' });
    await eventually(() => expect(restarted.assignment()).toEqual(owned));
    expect(moved).toEqual([]);
  });

  test('records deleted before they were read stop the consumer', async () => {
    const topic = await filledTopic(10);
    const consumer = await subscribe(topic);
    await withAdmin(async (admin) => {
      await admin.fetchTopicMetadata({ topics: [topic] });
      await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '5' }] });
    });
    await consumer.seek({ topic, partition: 0, offset: 2 });
    await expect(take(consumer, 1)).rejects.toMatchObject({
      code: 'RECORDS_DELETED',
      offset: 2,
      resumeOffset: 5,
    });
  });

  test('the clients print no warning, and the process exits by itself after close', async () => {
    const args = [connection().brokers[0], await brokerTopic()];
    const worker = spawnWorker(new URL('./idle-clients.ts', import.meta.url), { args });
    expect([await worker.exited, worker.output()]).toEqual([0, 'plain\ntransactional\n']);
  });
});
