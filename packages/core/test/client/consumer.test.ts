import { setTimeout as sleep } from 'node:timers/promises';
import { ManualClock, MillraceError, PscConsumer, serdes } from '@millrace/core';
import { describe, expect, test } from 'vitest';
import { closing, eventually, gate, memoryCluster, numbers, take, takeTexts } from './support.js';

const topic = 't';
const first = { topic, partition: 0 };

describe('the default commit', () => {
  test.each(['break', 'throw'])(
    'leaves out the message of a %s, which comes again',
    async (how) => {
      const cluster = memoryCluster({ values: numbers(10) });
      const consumer = await cluster.consumer();
      const loop = async () => {
        for await (const { offset } of consumer) {
          if (offset < 4) continue;
          if (how === 'break') break;
          throw new Error('handler');
        }
      };
      await loop().catch(() => undefined);
      expect(await cluster.committed()).toBe(4);
      expect(await takeTexts(consumer, 6)).toEqual(numbers(6, 4));
    },
  );

  test('never covers the message that a handler is busy with, not even at close', async () => {
    const cluster = memoryCluster({ values: numbers(10) });
    const consumer = await cluster.consumer({ autoCommitIntervalMs: 5 });
    const seen = [];
    for await (const { offset } of consumer) {
      seen.push(offset);
      if (offset < 2) continue;
      await eventually(async () => expect(await cluster.committed()).toBe(2));
      await consumer.close();
    }
    expect([seen, await cluster.committed()]).toEqual([[0, 1, 2], 2]);
  });

  test('covers all that was handed out when a signal ends the loop', async () => {
    const cluster = memoryCluster({ values: numbers(10) });
    const stop = new AbortController();
    for await (const batch of (await cluster.consumer()).batches({
      signal: stop.signal,
      maxRecords: 3,
    })) {
      if (batch.offsetAt(0) === 3) stop.abort();
    }
    expect(await cluster.committed()).toBe(6);
  });

  test('covers a poll only once the next is asked for', async () => {
    const cluster = memoryCluster({ values: numbers(10) });
    const consumer = await cluster.consumer();
    await take(consumer, 3);
    await take(consumer, 3);
    await consumer.close();
    expect(await cluster.committed()).toBe(3);
  });

  test("passes a transaction's marker, so that lag reaches zero", async () => {
    const cluster = memoryCluster();
    await cluster.producer().transaction((tx) => tx.send({ topic, value: 'a' }));
    const consumer = await cluster.consumer();
    await take(consumer, 1);
    await consumer.poll(20);
    expect(await consumer.lag()).toEqual([{ ...first, lagRecords: 0 }]);
    await consumer.close();
    expect(await cluster.committed()).toBe(2);
  });

  test('rides out refusals, but not a lack of rights', async () => {
    const cluster = memoryCluster({ values: numbers(3) });
    cluster.transport.failNext('commit', { type: 'fail' }, 2);
    const consumer = await cluster.consumer({ autoCommitIntervalMs: 5 });
    await take(consumer, 3);
    await eventually(async () => {
      await consumer.poll(5);
      expect(await cluster.committed()).toBe(3);
    });
    cluster.transport.failNext('commit', {
      type: 'fail',
      error: new MillraceError('NOT_AUTHORIZED', 'no'),
    });
    cluster.transport.produce(topic, ['a']);
    await expect(take(consumer, 2)).rejects.toMatchObject({ code: 'NOT_AUTHORIZED' });
    expect(consumer.stats().health).toBe('failed');
  });
});

describe('commits by hand', () => {
  test('take messages, batches, nothing, or what committed() gave', async () => {
    const cluster = memoryCluster({ values: numbers(10) });
    const commits: unknown[] = [];
    const consumer = await cluster.consumer({
      autoCommit: false,
      interceptors: [{ onCommit: (offsets) => commits.push(offsets[0]?.nextOffset) }],
    });
    const messages = await take(consumer, 4);
    await consumer.commit(messages.slice(0, 2).reverse());
    expect(await consumer.committed()).toEqual([{ ...first, nextOffset: 2 }]);
    await consumer.commit(await consumer.committed());
    await consumer.commit();
    for await (const batch of consumer.batches({ maxRecords: 2 })) {
      await consumer.commit(batch);
      break;
    }
    expect(await takeTexts(consumer, 4)).toEqual(numbers(4, 6));
    await consumer.close();
    expect([commits, await cluster.committed()]).toEqual([[2, 2, 4, 6], 6]);
  });
});

describe('moving about', () => {
  test('seeks by offset, by time and to either end', async () => {
    const cluster = memoryCluster();
    cluster.transport.produce(
      topic,
      numbers(10).map((value, i) => ({ value, timestamp: 1000 + i })),
    );
    const consumer = await cluster.consumer();
    await consumer.seek({ ...first, offset: 7 });
    expect(await takeTexts(consumer, 1)).toEqual(['7']);
    expect(await consumer.position(first)).toBe(8);
    await consumer.seekToTimestamp(1003);
    expect(await takeTexts(consumer, 1)).toEqual(['3']);
    await consumer.seekToBeginning([{ topic }]);
    expect(await takeTexts(consumer, 1)).toEqual(['0']);
    await consumer.seekToEnd();
    cluster.transport.produce(topic, ['new']);
    expect(await takeTexts(consumer, 1)).toEqual(['new']);
    await expect(consumer.seek({ topic, partition: 9, offset: 0 })).rejects.toMatchObject({
      code: 'NOT_ASSIGNED',
    });
  });

  test('a seek in onAssigned decides the start', async () => {
    const { transport } = memoryCluster({ values: numbers(5) });
    const consumer = closing(new PscConsumer({ transport, groupId: 'g' }));
    await consumer.subscribe(topic, {
      onAssigned: () => sleep(20).then(() => consumer.seek({ ...first, offset: 3 })),
    });
    expect(await takeTexts(consumer, 2)).toEqual(['3', '4']);
  });

  test('a pause holds back what is already fetched, and only of its partition', async () => {
    const cluster = memoryCluster({ partitions: 2, values: numbers(10) });
    const consumer = await cluster.consumer();
    const [{ partition }] = await take(consumer, 1);
    consumer.pause([{ topic, partition }]);
    expect((await take(consumer, 5)).map((message) => message.partition)).toEqual(
      Array(5).fill(1 - partition),
    );
    expect(await consumer.poll(20)).toEqual([]);
    consumer.resume();
    expect((await take(consumer, 4)).map(({ offset }) => offset)).toEqual([1, 2, 3, 4]);
  });

  test("'latest' misses nothing sent after subscribe, in old partitions or new", async () => {
    const cluster = memoryCluster({ values: ['old'] });
    cluster.transport.failNext('join', { type: 'delay', delayMs: 20 });
    const consumer = await cluster.consumer({ from: 'latest' });
    cluster.transport.addPartitions(topic);
    cluster.transport.produce(
      topic,
      [0, 1].map((partition) => ({ partition, value: 'new' })),
    );
    expect(await takeTexts(consumer, 2)).toEqual(['new', 'new']);
  });

  test('assign needs no group, and excludes subscribe', async () => {
    const { transport } = memoryCluster({ partitions: 2, values: numbers(4) });
    const consumer = closing(new PscConsumer({ transport }));
    await expect(consumer.poll()).rejects.toMatchObject({ code: 'NOT_SUBSCRIBED' });
    await expect(consumer.assign([{ topic, partition: 2 }])).rejects.toMatchObject({
      code: 'PARTITION_NOT_FOUND',
    });
    await consumer.assign([{ topic, partition: 1 }]);
    expect(await takeTexts(consumer, 2)).toEqual(transport.texts(topic, 1));
    const member = closing(new PscConsumer({ transport, groupId: 'g' }));
    await member.assign([first]);
    await expect(member.subscribe(topic)).rejects.toMatchObject({
      code: 'SUBSCRIBED_AND_ASSIGNED',
    });
  });

  test('a new subscription hands out no more of the old one', async () => {
    const cluster = memoryCluster({ values: numbers(5) });
    cluster.transport.createTopic('next');
    cluster.transport.produce('next', ['a']);
    const consumer = await cluster.consumer();
    await take(consumer, 1);
    await consumer.subscribe('next');
    expect(await takeTexts(consumer, 1)).toEqual(['a']);
  });

  test('a pattern follows topics that come and go', async () => {
    const { transport } = memoryCluster({ values: ['other'] });
    const consumer = closing(new PscConsumer({ transport, groupId: 'g', patternRefreshMs: 10 }));
    await consumer.subscribe([/^log-/g]);
    for (const name of ['log-a', 'log-b']) {
      transport.createTopic(name);
      transport.produce(name, [name]);
      expect(await takeTexts(consumer, 1)).toEqual([name]);
      transport.deleteTopic(name);
    }
  });

  test('a missing topic fails the subscription, and a second loop is refused', async () => {
    const consumer = await memoryCluster({ values: ['a'] }).consumer();
    for await (const message of consumer) {
      await expect(consumer.poll()).rejects.toMatchObject({ code: 'CONCURRENT_READ' });
      await consumer.commit(message);
      break;
    }
    await expect(consumer.subscribe('missing')).rejects.toMatchObject({ code: 'TOPIC_NOT_FOUND' });
    expect(consumer.subscription()).toEqual([]);
  });
});

describe('decoding', () => {
  const values = ['1', '{oops', '3'];
  const json = serdes.json<number>();
  const slowJson = { deserialize: async (bytes: Buffer) => json.deserialize(bytes, topic) };

  test.each([json, slowJson])(
    'a failure names the record, and holds until a seek',
    async (valueDeserializer) => {
      const cluster = memoryCluster({ values });
      const consumer = await cluster.consumer({ valueDeserializer });
      expect(await consumer.poll(50_000)).toMatchObject([{ value: 1 }]);
      const expected = { code: 'DESERIALIZATION_FAILED', ...first, offset: 1, resumeOffset: 2 };
      await expect(consumer.poll()).rejects.toMatchObject(expected);
      await expect(consumer.messages().next()).rejects.toMatchObject(expected);
      expect(await cluster.committed()).toBe(1);
      await consumer.seek({ ...first, offset: 2 });
      expect(await take(consumer, 1)).toMatchObject([{ value: 3 }]);
    },
  );

  test('onDecodeError takes the raw record, and interceptors map and drop', async () => {
    const bad: string[] = [];
    const consumer = await memoryCluster({ values: [...values, '4'] }).consumer({
      valueDeserializer: slowJson,
      onDecodeError: (_, raw) => bad.push(String(raw.value)),
      interceptors: [
        { onConsume: async (message) => ({ ...message, value: Number(message.value) * 10 }) },
        { onConsumeRaw: ({ offset }) => (offset === 2 ? null : undefined) },
      ],
    });
    const seen = [];
    for await (const { value } of consumer) if (seen.push(value) === 2) break;
    expect([seen, bad]).toEqual([[10, 40], ['{oops']]);
    expect(() => consumer.batches()).toThrow(/bypass/);
  });

  test('a record that is sought away from while it decodes is not handed out', async () => {
    const [started, decoded] = [gate(), gate()];
    const deserialize = async (bytes: Buffer) => {
      started.open();
      await decoded.opened;
      return String(bytes);
    };
    const consumer = await memoryCluster({ values: numbers(5) }).consumer({
      valueDeserializer: { deserialize },
    });
    const next = consumer.messages().next();
    await started.opened;
    await consumer.seek({ ...first, offset: 3 });
    decoded.open();
    expect((await next).value).toMatchObject({ value: '3' });
  });
});

describe('missing records', () => {
  async function behindRetention() {
    const cluster = memoryCluster({ values: numbers(10) });
    await cluster.transport.commit('g', [{ ...first, offset: 2 }]);
    cluster.transport.deleteRecords(topic, 0, 6);
    return cluster;
  }

  test('stop the consumer by default', async () => {
    const cluster = await behindRetention();
    const consumer = await cluster.consumer();
    await expect(take(consumer, 1)).rejects.toMatchObject({
      code: 'RECORDS_DELETED',
      offset: 2,
      resumeOffset: 6,
    });
    await consumer.close();
    expect(await cluster.committed()).toBe(2);
  });

  test('are reported and passed if the user says so', async () => {
    const consumer = await (await behindRetention()).consumer({ onDataLoss: 'continue' });
    const losses: string[] = [];
    consumer.on('dataLoss', ({ error }) => losses.push(error.code));
    expect([await takeTexts(consumer, 1), losses]).toEqual([['6'], ['RECORDS_DELETED']]);
  });

  test('a commit that lands on a topic created again does not make the next run skip', async () => {
    const cluster = memoryCluster({ values: numbers(3) });
    const { transport } = cluster;
    const old = closing(new PscConsumer({ transport, groupId: 'g', autoCommit: false }));
    await old.assign([first]);
    await take(old, 3);
    transport.deleteTopic(topic);
    transport.createTopic(topic);
    transport.produce(topic, numbers(5, 10));
    await old.commit();
    expect(await cluster.committed()).toBe(3);
    await expect(take(old, 1)).rejects.toMatchObject({ code: 'TOPIC_RECREATED' });
    await old.seekToBeginning();
    expect(await takeTexts(old, 1)).toEqual(['10']);
    expect(await takeTexts(await cluster.consumer({ from: 'latest' }), 5)).toEqual(numbers(5, 10));
  });

  test('a topic that was created again is noticed, also across a pause', async () => {
    const { transport } = memoryCluster({ values: numbers(3) });
    const consumer = closing(new PscConsumer({ transport }));
    await consumer.assign([first]);
    await take(consumer, 3);
    consumer.pause();
    transport.deleteTopic(topic);
    transport.createTopic(topic);
    transport.produce(topic, numbers(10));
    consumer.resume();
    await expect(take(consumer, 1)).rejects.toMatchObject({ code: 'TOPIC_RECREATED' });
  });
});

describe('rebalances', () => {
  test.each(['cooperative-sticky', 'range'] as const)(
    'under %s, members come and go and nothing repeats',
    async (assignor) => {
      const cluster = memoryCluster({ partitions: 4, values: numbers(600) });
      const seen: string[] = [];
      const join = async () => {
        const consumer = await cluster.consumer({ assignors: [assignor] });
        const stop = new AbortController();
        const done = (async () => {
          for await (const { value } of consumer.messages({ signal: stop.signal })) {
            await sleep(1);
            seen.push(String(value));
          }
          await consumer.close();
        })();
        await eventually(() => expect(consumer.assignment().length).toBeGreaterThan(0));
        return () => (stop.abort(), done);
      };
      const [leaveFirst, leaveSecond, leaveThird] = [await join(), await join(), await join()];
      await leaveFirst();
      await eventually(() => expect(seen.length).toBeGreaterThanOrEqual(600));
      await Promise.all([leaveSecond(), leaveThird()]);
      expect(seen.sort()).toEqual(numbers(600).sort());
    },
  );

  test('a stuck handler delays a rebalance only so long, and its message is not committed', async () => {
    const cluster = memoryCluster({ partitions: 2, values: numbers(2) });
    const options = { assignors: ['range'], rebalanceTimeoutMs: 500 } as const;
    const stuck = await cluster.consumer(options);
    await take(stuck, 2);
    expect(await take(await cluster.consumer(options), 1)).toMatchObject([{ offset: 0 }]);
  });

  test("a listener's commit leaves out what the loop still holds", async () => {
    const cluster = memoryCluster({ values: numbers(3) });
    const consumer = closing(
      new PscConsumer({ transport: cluster.transport, groupId: 'g', autoCommit: false }),
    );
    await consumer.subscribe(topic, { onRevoked: () => consumer.commit() });
    await take(consumer, 2);
    await take(consumer, 1);
    await consumer.close();
    expect(await cluster.committed()).toBe(2);
  });

  test('a busy loop still gives timers their turn', async () => {
    const consumer = await memoryCluster({ values: numbers(2000) }).consumer();
    let fired = false;
    for await (const { offset } of consumer) {
      if (offset === 0) setTimeout(() => (fired = true));
      for (const until = performance.now() + 0.1; performance.now() < until;);
      if (fired || offset === 1999) break;
    }
    expect(fired).toBe(true);
  });
});

test('stats and the meter show lag in records and seconds', async () => {
  const cluster = memoryCluster();
  cluster.transport.produce(
    topic,
    numbers(10).map((value) => ({ value, timestamp: Date.now() - 60_000 })),
  );
  const callbacks = new Map();
  const create = (name: string) => ({
    addCallback: (callback: unknown) => callbacks.set(name, callback),
    removeCallback: () => callbacks.delete(name),
  });
  const consumer = await cluster.consumer({
    meter: { createObservableCounter: create, createObservableGauge: create },
  });
  await take(consumer, 4);
  await consumer.commit();
  expect(consumer.stats()).toMatchObject({ health: 'healthy', lagRecords: 6, rebalances: 1 });
  expect(consumer.stats().lagSeconds).toBeGreaterThanOrEqual(60);
  const observed: number[] = [];
  callbacks.get('millrace.consumer.lag.records')({
    observe: (value: number) => observed.push(value),
  });
  await consumer.close();
  expect([observed, callbacks.size, consumer.stats().health]).toEqual([[6], 0, 'stopped']);
});

test('the lag of a paused partition goes on growing', async () => {
  const clock = new ManualClock();
  const cluster = memoryCluster();
  const consumer = await cluster.consumer({ clock });
  await consumer.position(first);
  consumer.pause();
  cluster.transport.produce(topic, numbers(7));
  await clock.advance(5000);
  await eventually(() =>
    expect(consumer.stats().partitions).toMatchObject([{ lagRecords: 7, paused: true }]),
  );
});

test('a poll gets all that came, bit by bit, while the loop was busy', async () => {
  const cluster = memoryCluster({ values: ['first'] });
  const consumer = await cluster.consumer();
  await take(consumer, 1);
  for (const value of numbers(3)) {
    const { bufferedBytes } = consumer.stats();
    cluster.transport.produce(topic, [value]);
    await eventually(() => expect(consumer.stats().bufferedBytes).toBeGreaterThan(bufferedBytes));
  }
  expect(await consumer.poll()).toHaveLength(3);
});
