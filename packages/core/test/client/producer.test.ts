import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import { ManualClock, MemoryTransport, partitionForKey, PscProducer, serdes } from '@millrace/core';
import fc from 'fast-check';
import kafkajs from 'kafkajs';
import { describe, expect, test } from 'vitest';
import { closing, eventually, memoryCluster, numbers, takeTexts } from './support.js';

const topic = 't';

function countAppends(transport: MemoryTransport) {
  const appends = { count: 0 };
  transport.onRequest(({ operation }) => void (operation === 'append' && appends.count++));
  return appends;
}

describe('sending', () => {
  test('concurrent calls share one batch, in order, and each gets its own id', async () => {
    const { transport, producer } = memoryCluster();
    const appends = countAppends(transport);
    const sender = producer();
    const ids = await Promise.all(
      numbers(500).map((value) => sender.send({ topic, value, timestamp: 7 })),
    );
    expect(ids).toEqual(
      numbers(500).map((_, offset) => ({ topic, partition: 0, offset, timestamp: 7 })),
    );
    expect(transport.texts(topic)).toEqual(numbers(500));
    expect(appends.count).toBe(1);
    expect(sender.stats()).toMatchObject({
      health: 'healthy',
      records: 500,
      bufferedBytes: 0,
      waitingBytes: 0,
    });
  });

  test('a key or a number picks the partition, and the rest are spread', async () => {
    const sender = memoryCluster({ partitions: 4 }).producer();
    expect((await sender.send({ topic, key: 'abc', value: '' })).partition).toBe(
      partitionForKey('abc', 4),
    );
    expect((await sender.send({ topic, key: 'abc', value: '', partition: 2 })).partition).toBe(2);
    const used = new Set();
    for (const value of numbers(4)) used.add((await sender.send({ topic, value })).partition);
    expect(used.size).toBe(4);
  });

  test("any key lands where kafkajs's default partitioner puts it", () => {
    const theirs = kafkajs.Partitioners.DefaultPartitioner();
    const keys = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 500, size: 'max' }),
      fc.string(),
      fc.uint8Array(),
    );
    const property = fc.property(keys, fc.integer({ min: 1, max: 100 }), (key, count) => {
      const partitionMetadata = Array(count).fill({ leader: 1 });
      const message = { key: Buffer.from(key as string), value: null };
      expect(partitionForKey(key, count)).toBe(theirs({ topic, partitionMetadata, message }));
    });
    fc.assert(property, { seed: 1 });
  });

  test('a new partition can be named at once, and a missing one fails alone', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer();
    await sender.send({ topic, value: 'a' });
    transport.addPartitions(topic);
    const sent = sender.sendBatch([5, 1].map((partition) => ({ topic, partition, value: 'b' })));
    await expect(sent).rejects.toMatchObject({
      code: 'PARTITION_NOT_FOUND',
      failures: [{ index: 0 }],
      ids: [undefined, { partition: 1, offset: 0 }],
    });
  });

  test.each([
    [{ topic: 'missing', value: 'a' }, 'TOPIC_NOT_FOUND'],
    [{ value: 'a' }, 'INVALID_TOPIC'],
    [{ topic }, 'INVALID_MESSAGE'],
    [{ topic, value: { a: 1 } }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', key: 7 }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', headers: { n: 7 } }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', headers: [{ key: 7, value: 'a' }] }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', headers: new Map([['a', 'b']]) }, 'INVALID_MESSAGE'],
    [{ topic, value: new Float32Array(2) }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', timestamp: '5' }, 'INVALID_MESSAGE'],
    [{ topic, value: 'a', partition: 0.5 }, 'INVALID_MESSAGE'],
  ])('%j is refused with %s, before and after the first send', async (message, code) => {
    const { transport, producer } = memoryCluster();
    const sender = producer();
    for (const value of numbers(2)) {
      await expect(sender.send(message as never)).rejects.toMatchObject({ code });
      await sender.send({ topic, value });
    }
    expect(transport.texts(topic)).toEqual(numbers(2));
  });

  test('a message object and its headers may be reused while the send waits', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer();
    const message = { topic, value: '', headers: { n: '' } };
    await Promise.all(
      numbers(3).map((value) => {
        message.value = message.headers.n = value;
        return sender.send(message);
      }),
    );
    const stored = transport
      .messages(topic)
      .map(({ value, headers }) => `${value}${headers[0]?.value}`);
    expect(stored).toEqual(['00', '11', '22']);
  });

  test('a batch lingers until its time or a flush', async () => {
    const clock = new ManualClock();
    const transport = closing(new MemoryTransport({ clock }));
    transport.createTopic(topic);
    const sender = closing(new PscProducer({ transport, lingerMs: 100 }));
    const first = sender.send({ topic, value: 'a' });
    await sleep(20);
    expect(transport.texts(topic)).toEqual([]);
    await clock.advance(100);
    await first;
    void sender.send({ topic, value: 'b' });
    await sender.flush();
    expect(transport.texts(topic)).toEqual(['a', 'b']);
  });
});

describe('serializers and interceptors', () => {
  test('async serializers keep the order of the calls, and a failure is no tombstone', async () => {
    const { transport, producer } = memoryCluster();
    const serialize = async (value: number) => {
      await sleep(10 - value);
      if (value === 3) throw new Error('no schema');
      return String(value);
    };
    const sender = producer({ valueSerializer: { serialize } });
    const results = await Promise.allSettled(
      [0, 1, 2, 3, null, 5].map((value) => sender.send({ topic, value })),
    );
    expect(results[3]).toMatchObject({ reason: { code: 'SERIALIZATION_FAILED' } });
    expect(transport.texts(topic)).toEqual(['0', '1', '2', null, '5']);
    expect(sender.stats()).toMatchObject({ waitingBytes: 0, failedRecords: 1 });
  });

  test('a serializer that returns nothing fails the send', async () => {
    const sender = memoryCluster().producer({
      valueSerializer: { serialize: () => null as never },
    });
    await expect(sender.send({ topic, value: 1 })).rejects.toMatchObject({
      code: 'SERIALIZATION_FAILED',
    });
  });

  test('typed interceptors run before the serializer and raw ones after; a throw sends nothing', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer({
      valueSerializer: serdes.json<{ n: number }>(),
      interceptors: [
        { onSendRaw: async (message) => ({ ...message, value: `${message.value}!` }) },
        {
          onSend: (message) => ({
            ...message,
            value: { n: (message.value as { n: number }).n + 1 },
          }),
        },
      ],
    });
    await sender.send({ topic, value: { n: 1 } });
    await expect(sender.send({ topic, value: null })).rejects.toMatchObject({
      code: 'INTERCEPTOR_FAILED',
    });
    expect(transport.texts(topic)).toEqual(['{"n":2}!']);
  });
});

describe('limits', () => {
  test('a record over a limit that only the topic knows fails alone, and the rest keep their order', async () => {
    const { transport, producer } = memoryCluster();
    transport.createTopic('small', { maxBatchBytes: 2000 });
    const sender = producer();
    const sends = [];
    for (const value of numbers(600)) {
      sends.push(
        sender
          .send({ topic: 'small', value: value === '250' ? 'x'.repeat(3000) : value })
          .catch((error) => error),
      );
      if (Number(value) % 100 === 99) await turn();
    }
    const error = (await Promise.all(sends))[250];
    expect(error).toMatchObject({
      code: 'RECORD_TOO_LARGE',
      message: expect.stringContaining('small partition 0'),
    });
    expect(transport.texts('small')).toEqual(numbers(600).filter((value) => value !== '250'));
    expect(sender.stats().bufferedBytes).toBe(0);
  });

  test('a record over maxRecordBytes is not sent', async () => {
    const sender = memoryCluster().producer({ maxRecordBytes: 100 });
    const sent = sender.sendBatch(['a', 'x'.repeat(200), 'b'].map((value) => ({ topic, value })));
    await expect(sent).rejects.toMatchObject({
      code: 'RECORD_TOO_LARGE',
      retriable: false,
      failures: [{ index: 1 }],
    });
  });

  test('sends that nobody awaits fill a bounded buffer, and then are refused', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer({ maxBufferedBytes: 10_000, maxWaitingBytes: 20_000 });
    await sender.send({ topic, value: '0' });
    transport.stall();
    const sends = numbers(1000, 1).map((value) =>
      sender.send({ topic, value }).catch((error) => error.code),
    );
    const { bufferedBytes, waitingBytes } = sender.stats();
    expect(bufferedBytes + waitingBytes).toBeLessThan(31_000);
    let isReady = false;
    void sender.ready().then(() => (isReady = true));
    await turn();
    expect(isReady).toBe(false);
    transport.wake();
    const refused = (await Promise.all(sends)).filter((result) => result === 'BUFFER_FULL').length;
    expect(refused).toBeGreaterThan(800);
    expect(transport.texts(topic)).toEqual(numbers(1001 - refused));
    await eventually(() => expect(isReady).toBe(true));
  });

  test('an outage fails what is queued at its timeout, not one batch after another', async () => {
    const clock = new ManualClock();
    const transport = closing(new MemoryTransport({ clock }));
    transport.createTopic(topic);
    const sender = closing(
      new PscProducer({
        transport,
        deliveryTimeoutMs: 10_000,
        maxBatchBytes: 100,
        maxBufferedBytes: 20_000,
      }),
    );
    transport.failNext('append', { type: 'fail' }, Infinity);
    const sent = sender
      .sendBatch(numbers(300).map((value) => ({ topic, value })))
      .catch((error) => error);
    for (let second = 0; second < 25; second++) await turn().then(() => clock.advance(1000));
    expect(sender.stats()).toMatchObject({ failedRecords: 300, bufferedBytes: 0, waitingBytes: 0 });
    expect(await sent).toMatchObject({ retriable: true });
  });

  test('one call larger than both bounds is taken whole', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer({ maxBufferedBytes: 5000, maxWaitingBytes: 5000 });
    await sender.sendBatch(numbers(2000).map((value) => ({ topic, value })));
    expect(transport.texts(topic)).toEqual(numbers(2000));
  });
});

describe('closing', () => {
  test('waits for the sends so far, and refuses later ones', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer({ lingerMs: 60_000 });
    void sender.send({ topic, value: 'a' });
    await sender[Symbol.asyncDispose]();
    expect(transport.texts(topic)).toEqual(['a']);
    await expect(sender.send({ topic, value: 'b' })).rejects.toMatchObject({ code: 'CLOSED' });
  });

  test('fails what an outage holds past the timeout', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer({ closeTimeoutMs: 20, maxBufferedBytes: 1 });
    transport.failNext('append', { type: 'delay', delayMs: 60_000 });
    const sends = Promise.allSettled(numbers(3).map((value) => sender.send({ topic, value })));
    await sender.close();
    expect((await sends).map(({ status }) => status)).toEqual(Array(3).fill('rejected'));
  });
});

describe('transactions', () => {
  test('commit together, abort together, and take turns', async () => {
    const { transport, producer } = memoryCluster();
    const sender = producer();
    const results = await Promise.allSettled([
      sender.transaction((tx) => void tx.send({ topic, value: 'a' })),
      sender.transaction(async (tx) => {
        await tx.send({ topic, value: 'b' });
        throw new Error('no');
      }),
      sender.transaction(
        (tx) =>
          void tx.sendBatch([
            { topic, value: 'c' },
            { topic: 'missing', value: 'd' },
          ]),
      ),
      sender.transaction(() => 'empty'),
      sender.transaction((tx) => tx.send({ topic, value: 'e' })),
    ]);
    expect(results.map(({ status }) => status[0]).join('')).toBe('frrff');
    await sender.send({ topic, value: 'plain' });
    expect(transport.texts(topic)).toEqual(['a', 'e', 'plain']);
  });

  test('say so when a commit may have been stored', async () => {
    const { transport, producer } = memoryCluster();
    transport.failNext('endTransaction', { type: 'lose-ack' }, Infinity);
    const sent = producer({ deliveryTimeoutMs: 1 }).transaction((tx) =>
      tx.send({ topic, value: 'a' }),
    );
    await expect(sent).rejects.toMatchObject({ code: 'TRANSACTION_UNCERTAIN', retriable: false });
  });

  test('refuse a send after their end', async () => {
    const tx = await memoryCluster()
      .producer()
      .transaction((tx) => tx);
    await expect(tx.send({ topic, value: 'a' })).rejects.toMatchObject({
      code: 'TRANSACTION_ENDED',
    });
  });

  test("commit a consumer's offsets, and an abort takes it back", async () => {
    const {
      transport,
      producer,
      consumer: subscribe,
      committed,
    } = memoryCluster({ values: numbers(6) });
    transport.createTopic('out');
    const [sender, consumer] = [producer(), await subscribe({ autoCommit: false })];
    const copy = async (fail = false) => {
      const values = await takeTexts(consumer, 3);
      await sender.transaction(
        async (tx) => {
          await tx.sendBatch(values.map((value) => ({ topic: 'out', value })));
          if (fail) throw new Error('no');
        },
        { consumer },
      );
    };
    await copy();
    await expect(copy(true)).rejects.toThrow('no');
    expect(await committed()).toBe(3);
    await copy();
    expect(await committed()).toBe(6);
    expect(transport.texts('out')).toEqual(numbers(6));
  });

  test('abort if the records in hand have moved to another member', async () => {
    const { transport, producer, consumer: subscribe } = memoryCluster({ values: ['a'] });
    transport.createTopic('out');
    const consumer = await subscribe({ autoCommit: false });
    await takeTexts(consumer, 1);
    await consumer.unsubscribe();
    const copied = producer().transaction((tx) => tx.send({ topic: 'out', value: 'a' }), {
      consumer,
    });
    await expect(copied).rejects.toMatchObject({ code: 'COMMIT_REFUSED' });
    expect(transport.texts('out')).toEqual([]);
  });
});
