import { ManualClock, MemoryTransport } from '@millrace/core';
import { describe, expect, test, vi } from 'vitest';
import { eventually, numbered, setUp, TOPIC, until } from './support/setup.js';

const COUNT = { type: 'count' };
const from = (gte) => ({ type: 'count', range: { n: { gte } } });

/** Counts a transport's open readers, and can hold their results back. */
function spyOnReaders(transport) {
  const readers = { open: new Set(), beforeResult: () => undefined };
  const openReader = transport.openReader.bind(transport);
  vi.spyOn(transport, 'openReader').mockImplementation((options) => {
    const reader = openReader(options);
    const [next, close] = [reader.next.bind(reader), reader.close.bind(reader)];
    reader.next = async () => {
      const results = await next();
      await readers.beforeResult(results);
      return results;
    };
    reader.close = () => (readers.open.delete(reader), close());
    readers.open.add(reader);
    return reader;
  });
  return readers;
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

describe('watch', () => {
  test('shows progress through history, then that it has caught up', async () => {
    const { engine, transport } = setUp(numbered(30));
    transport.limitReads(2);
    spyOnReaders(transport).beforeResult = () => pause(60);
    const seen = [];
    await until(engine.watch(TOPIC, COUNT), (update) => (seen.push(update), update.caughtUp));
    expect(seen.pop()).toEqual({
      result: { count: 30 },
      caughtUp: true,
      progress: 1,
      notJson: 0,
      offsets: [10, 10, 10],
    });
    expect(seen.length).toBeGreaterThan(0);
    for (const { result, progress } of seen) expect(progress).toBeCloseTo(result.count / 30);
  });

  test("weighs progress by a transport's own estimate of records", async () => {
    const { engine, transport } = setUp(numbered(30));
    transport.limitReads(2);
    spyOnReaders(transport).beforeResult = () => pause(60);
    Object.assign(transport, { estimateRecords: (_, start, end) => end ** 2 - start ** 2 });
    const seen = [];
    await until(engine.watch(TOPIC, COUNT), (update) => (seen.push(update), update.caughtUp));
    expect(seen.pop().result).toEqual({ count: 30 });
    expect(seen.length).toBeGreaterThan(0);
    for (const { result, progress } of seen) expect(progress).toBeCloseTo((result.count / 30) ** 2);
  });

  test('sends an update only when something changed', async () => {
    const { engine, add, transport } = setUp([{ n: 1 }]);
    const updates = engine.watch(TOPIC, { type: 'search', sort: { n: 'desc' }, limit: 1 });
    await until(updates);
    const next = updates.next();
    add({ n: 0 });
    await eventually(() => expect(engine.stats().records).toBe(2));
    await pause(50);
    add({ n: 2 });
    expect((await next).value.result).toEqual([{ n: 2 }]);
    transport.produce(TOPIC, ['oops', { value: null }]);
    expect(await until(updates, ({ notJson }) => notJson === 2)).toMatchObject({
      result: [{ n: 2 }],
    });
  });

  test('counts each record once when queries join while records arrive', async () => {
    const { engine, add, transport } = setUp(numbered(300));
    transport.limitReads(7);
    spyOnReaders(transport).beforeResult = () => pause(1);
    const watches = [];
    for (let i = 1; i <= 20; i++) {
      watches.push(until(engine.watch(TOPIC, from(-i))));
      add(...numbered(50));
      await pause(4);
    }
    await Promise.all(watches);
    const counts = await Promise.all(numbered(20, (i) => engine.run(TOPIC, from(-i - 1))));
    expect(counts).toEqual(numbered(20, () => ({ count: 1300 })));
  });

  test('takes in partitions that are added later', async () => {
    const clock = new ManualClock();
    const { engine, transport } = setUp([{}], {}, new MemoryTransport({ clock }));
    const updates = engine.watch(TOPIC, COUNT);
    await until(updates);
    transport.addPartitions(TOPIC);
    transport.produce(TOPIC, [{ partition: 3, value: '{}' }]);
    await clock.advance(30_000);
    expect((await updates.next()).value).toMatchObject({
      result: { count: 2 },
      offsets: [1, 0, 0, 1],
    });
  });

  test('fails when the topic is created again', async () => {
    const { engine, transport } = setUp([{}]);
    const updates = engine.watch(TOPIC, COUNT);
    await until(updates);
    transport.deleteTopic(TOPIC);
    transport.createTopic(TOPIC);
    await expect(updates.next()).rejects.toMatchObject({ code: expect.stringMatching(/^TOPIC_/) });
    expect(await engine.run(TOPIC, COUNT)).toEqual({ count: 0 });
  });
});

describe('sharing', () => {
  test('queries that start together share one replay, one live read and one parse', async () => {
    const { engine, transport, add } = setUp(numbered(100));
    const readers = spyOnReaders(transport);
    const watches = numbered(100, (i) => engine.watch(TOPIC, from(i % 50)));
    await Promise.all(watches.map((updates) => until(updates)));
    add({ n: 99 });
    const last = await Promise.all(watches.map((updates) => updates.next()));
    expect(last.map(({ value }) => value.result.count)).toEqual(
      numbered(100, (i) => 101 - (i % 50)),
    );
    expect(engine.stats()).toMatchObject({ queries: 50, replays: 1, records: 101 });
    expect(readers.open.size).toBe(1);

    await Promise.all(watches.map((updates) => updates.return()));
    expect(engine.stats()).toMatchObject({ queries: 0, stateBytes: 0 });
    expect(readers.open.size).toBe(0);
  });

  test('run takes a watched query’s state, with all that was written before the call', async () => {
    const { engine, add } = setUp(numbered(5));
    await until(engine.watch(TOPIC, COUNT));
    add({}, {});
    expect(await engine.run(TOPIC, COUNT)).toEqual({ count: 7 });
    expect(engine.stats().replays).toBe(1);
  });

  test('a filter makes another query of the same text', async () => {
    const { engine } = setUp(numbered(10));
    const everything = { type: 'count', bool: { should: [{ match_all: {} }] } };
    const counts = [{ term: { n: 1 } }, undefined].map((filter) =>
      engine.run(TOPIC, everything, { filter }),
    );
    expect(await Promise.all(counts)).toEqual([{ count: 1 }, { count: 10 }]);
  });
});

describe('a time range', () => {
  const timed = (times) => {
    const setup = setUp();
    setup.transport.produce(
      TOPIC,
      times.map((timestamp) => ({ timestamp, partition: 0, value: '{}' })),
    );
    return setup.engine;
  };

  test('seeks to its start, and finds records that came out of order', async () => {
    const engine = timed([...numbered(1000, (n) => n + 1), 950]);
    expect(await engine.run(TOPIC, { type: 'count', time_range: { from: 901, to: 951 } })).toEqual({
      count: 51,
    });
    expect(engine.stats().records).toBe(101);
  });

  test('stops early when told how far timestamps can be out of order', async () => {
    const engine = timed(numbered(1000, (n) => n + 1));
    const time_range = { from: 101, to: 151, max_disorder: '10ms' };
    expect(await engine.run(TOPIC, { type: 'count', time_range })).toEqual({ count: 50 });
    expect(engine.stats().records).toBe(60);
  });
});

describe('limits', () => {
  const byN = { type: 'group', group_by: 'n' };

  test.each([
    ['TOO_MANY_GROUPS', { maxGroups: 99 }],
    ['TOO_MANY_GROUPS', { maxGroups: 99, workers: 1, workerMinRecords: 1 }],
    ['TOO_MANY_RESULTS', { maxResults: 99 }],
    ['STATE_TOO_LARGE', { maxStateBytes: 5000 }],
  ])('%s ends only the query at fault, with %j', async (code, options) => {
    const { engine } = setUp(numbered(100), options);
    const [tooLarge, small] = await Promise.allSettled([
      engine.run(TOPIC, byN),
      engine.run(TOPIC, COUNT),
    ]);
    expect(tooLarge.reason).toMatchObject({ code });
    expect(small.value).toEqual({ count: 100 });
    expect(engine.stats()).toMatchObject({ queries: 0, stateBytes: 0 });
  });

  test('equal queries count once towards maxQueries', async () => {
    const { engine } = setUp([], { maxQueries: 1 });
    await until(engine.watch(TOPIC, COUNT));
    expect(await engine.run(TOPIC, COUNT)).toEqual({ count: 0 });
    await expect(engine.run(TOPIC, byN)).rejects.toMatchObject({ code: 'TOO_MANY_QUERIES' });
  });

  test('a top ten holds ten records, however many there are', async () => {
    const stateBytes = async (count) => {
      const { engine } = setUp(numbered(count, (n) => ({ n: 1e6 + n })));
      await until(engine.watch(TOPIC, { type: 'search', sort: { n: 'desc' } }));
      return engine.stats().stateBytes;
    };
    expect(await stateBytes(20_000)).toBe(await stateBytes(10));
  });
});

describe('ending', () => {
  test('an abort in the middle of a replay frees everything', async () => {
    const { engine, transport } = setUp(numbered(30));
    const readers = spyOnReaders(transport);
    const controller = new AbortController();
    readers.beforeResult = () => controller.abort(new Error('enough'));
    const { signal } = controller;
    const watched = engine.watch(TOPIC, from(1), { signal }).next();
    await expect(engine.run(TOPIC, COUNT, { signal })).rejects.toThrow('enough');
    expect((await watched).done).toBe(true);
    await eventually(() => expect(readers.open.size).toBe(0));
  });

  test('close ends watches and refuses runs', async () => {
    const { engine } = setUp();
    const updates = engine.watch(TOPIC, COUNT);
    await until(updates);
    const pending = expect(engine.run(TOPIC, from(1))).rejects.toMatchObject({ code: 'CLOSED' });
    await engine.close();
    await pending;
    expect((await updates.next()).done).toBe(true);
    await expect(engine.run(TOPIC, COUNT)).rejects.toMatchObject({ code: 'CLOSED' });
  });

  test('no consumer group is ever joined or committed to', async () => {
    const { engine, transport } = setUp(numbered(3));
    const operations = new Set();
    transport.onRequest(({ operation }) => void operations.add(operation));
    await until(engine.watch(TOPIC, COUNT));
    await engine.close();
    expect([...operations].sort()).toEqual(['describeTopic', 'listOffsets', 'read']);
  });

  test('an unknown topic is named', async () => {
    const { engine } = setUp();
    await expect(engine.run('nope', COUNT)).rejects.toMatchObject({ code: 'TOPIC_NOT_FOUND' });
    expect(engine.stats().queries).toBe(0);
  });

  test('retention that overtakes a replay is no failure', async () => {
    const { engine, transport } = setUp(numbered(30));
    const listOffsets = transport.listOffsets.bind(transport);
    vi.spyOn(transport, 'listOffsets').mockImplementation(async (partitions, at) => {
      const offsets = await listOffsets(partitions, at);
      if (at === 'earliest') transport.deleteRecords(TOPIC, 0, 4);
      return offsets;
    });
    expect(await engine.run(TOPIC, COUNT)).toEqual({ count: 26 });
  });
});
