import { BatchBuilder, MemoryTransport, MillraceError, Pipeline } from '@millrace/core';
import { StaticDiscovery } from '@millrace/uri';
import { describe, expect, test } from 'vitest';
import { numbered, outage, recordingSink, setUp } from './support.js';

const never = () => new Promise(() => undefined);

describe('cutting', () => {
  test('segments are cut by size, tile the offsets and leave no timer behind', async () => {
    const { transport, catchUp, committed, clock } = setUp();
    transport.produce('t', Array(25).fill('x'.repeat(98)));
    const sink = recordingSink();
    expect((await catchUp({ sink, flush: { bytes: 1000 } })).outcome).toBe('done');
    expect(sink.offered.map((s) => [s.startOffset, s.endOffset])).toEqual([
      [0, 10],
      [10, 20],
      [20, 25],
    ]);
    expect((await committed()).offset).toBe(25);
    expect(clock.pendingTimers).toBe(0);
  });

  test('three records and then silence are written once the interval passes', async () => {
    const { transport, start, clock } = setUp();
    const sink = recordingSink({ flush: { intervalMs: 5000 } });
    start({ sink });
    transport.produce('t', numbered(3));
    await clock.advance(4999);
    expect(sink.offered).toEqual([]);
    await clock.advance(1);
    expect(sink.texts()).toEqual(numbered(3));
  });

  test('the intent is committed before the sink sees it, and a crash replays it', async () => {
    const { transport, start, catchUp, clock, committed } = setUp();
    transport.produce('t', numbered(3));
    const sink = recordingSink({ before: never });
    const first = start({ sink });
    await clock.advance(1000);
    expect(await committed()).toMatchObject({
      offset: 0,
      metadata: expect.stringContaining('[[3,'),
    });
    first.process.crash();
    transport.produce('t', numbered(2, 3));
    sink.before = async () => undefined;
    await catchUp({ sink, flush: { bytes: 1 } });
    const [before, replay] = sink.offered;
    expect(replay).toMatchObject({ id: before.id, cutAt: before.cutAt, replayed: true });
    expect(sink.texts()).toEqual(numbered(5));
  });

  test('the offset passes markers and aborted records without a write', async () => {
    const { transport, start, clock, committed } = setUp();
    const writer = transport.openWriter({ transactionalId: 'x' });
    const records = new BatchBuilder();
    records.append({ value: 'aborted', timestamp: 0 });
    await writer.initTransactions();
    await writer.append({ topic: 't', partition: 0 }, records);
    await writer.endTransaction('abort');
    const sink = recordingSink();
    const { pipeline } = start({ sink });
    await clock.advance(1000);
    expect([sink.offered, (await committed()).offset, pipeline.stats().lagRecords]).toEqual([
      [],
      2,
      0,
    ]);
  });

  test("from: 'latest' commits its start, so a crash skips nothing", async () => {
    const { transport, start, catchUp, clock } = setUp();
    transport.produce('t', ['old']);
    const sink = recordingSink();
    const first = start({ sink, from: 'latest' });
    await clock.advance(10);
    first.process.crash();
    transport.produce('t', ['new']);
    await catchUp({ sink, from: 'latest' });
    expect(sink.texts()).toEqual(['new']);
  });

  test.each(['running', 'stopped'])(
    "from: 'latest' skips nothing of a partition that is added while it is %s",
    async (state) => {
      const { transport, start, catchUp, clock } = setUp({ partitions: 2 });
      transport.produce('t', ['old', 'old']);
      const sink = recordingSink();
      const { pipeline } = start({ sink, from: 'latest' });
      await clock.advance(10);
      if (state === 'stopped') await pipeline.close();
      transport.addPartitions('t');
      transport.produce('t', [{ partition: 2, value: 'new' }]);
      if (state === 'stopped') await catchUp({ sink, from: 'latest' });
      await clock.advance(10_000);
      expect(sink.texts()).toEqual(['new']);
    },
  );

  test.each([
    [true, 1],
    [false, 10],
  ])('ordered: %s writes %i at once', async (ordered, atOnce) => {
    const { transport, start, clock } = setUp();
    transport.produce('t', numbered(10));
    const sink = recordingSink({ ordered, before: never });
    start({ sink, flush: { bytes: 1 } });
    await clock.advance(10);
    expect(sink.offered).toHaveLength(atOnce);
  });
});

describe('memory', () => {
  const value = 'x'.repeat(997);

  test('a backlog in many partitions gives full segments within the budget', async () => {
    const { transport, catchUp } = setUp({ partitions: 40 });
    transport.produce('t', Array(40 * 600).fill(value));
    transport.limitReads(50);
    const sink = recordingSink({ ordered: false });
    await catchUp({
      sink,
      maxBufferedBytes: 3_000_000,
      flush: { bytes: 300_000, intervalMs: 60_000 },
    });
    expect(sink.offered.map((s) => s.endOffset - s.startOffset)).toEqual(Array(80).fill(300));
  });

  /** Forty partitions of two segments each, read in pieces over a slow link. */
  async function catchUpSlowly(fetchMs, { replayed = false } = {}) {
    const { transport, start, clock } = setUp({ partitions: 40 });
    const flush = { bytes: 300_000, intervalMs: 36_000_000 };
    transport.produce('t', Array(40 * 600).fill(value));
    if (replayed) {
      const { process } = start({ sink: recordingSink({ flush, before: never }) });
      await clock.advance(10);
      process.crash();
    }
    transport.limitReads(50);
    transport.onRequest(({ operation }) =>
      operation === 'read' ? { type: 'delay', delayMs: fetchMs } : undefined,
    );
    const sink = recordingSink({ flush });
    const run = start({ sink, maxBufferedBytes: 3_000_000 }, { until: 'caught-up' });
    for (let fetches = 0; fetches < 1000 && !run.outcome; fetches++) await clock.advance(fetchMs);
    expect(run.outcome).toBe('done');
    return sink.offered.map((s) => s.endOffset - s.startOffset);
  }

  test('fetches that take seconds still get through a backlog', async () => {
    expect((await catchUpSlowly(5000)).reduce((sum, records) => sum + records)).toBe(40 * 600);
  });

  test('and through replays, which cannot be cut short', async () => {
    expect(await catchUpSlowly(5000, { replayed: true })).toEqual(Array(80).fill(300));
  });

  test('partitions with no leader give up their turns', async () => {
    const { transport, start, clock } = setUp({ partitions: 8 });
    transport.produce('t', Array(8 * 300).fill(value));
    const reader = transport.openReader();
    const seek = reader.seek.bind(reader);
    reader.seek = (position) => void (position.partition >= 5 && seek(position));
    transport.openReader = () => reader;
    const sink = recordingSink({ flush: { bytes: 300_000 } });
    start({ transport, sink, maxBufferedBytes: 3_000_000 });
    await clock.advance(5000);
    expect(sink.offered.map((s) => s.partition).sort()).toEqual([5, 6, 7]);
  });

  test('a sink that hangs is not healthy', async () => {
    const { transport, start, clock } = setUp();
    transport.produce('t', [value]);
    let answer = () => {};
    const hang = new Promise<void>((resolve) => (answer = resolve));
    const { pipeline } = start({
      sink: recordingSink({ before: () => hang }),
      flush: { bytes: 1 },
    });
    await clock.advance(20_000);
    expect(pipeline.stats().health).toBe('healthy');
    await clock.advance(20_000);
    expect(pipeline.stats().health).toBe('degraded');
    answer();
    await clock.advance(1);
    expect(pipeline.stats().health).toBe('healthy');
  });

  test('a sink that is down holds the memory flat, and then gets everything', async () => {
    const { transport, start, clock } = setUp({ partitions: 8 });
    const sink = recordingSink({ before: () => Promise.reject(outage()) });
    const { pipeline } = start({ sink, maxBufferedBytes: 2_000_000, flush: { bytes: 100_000 } });
    for (let second = 0; second < 60; second++) {
      transport.produce('t', Array(400).fill(value));
      await clock.advance(1000);
      expect(pipeline.stats().bufferedBytes).toBeLessThan(2_000_000);
    }
    expect(pipeline.stats()).toMatchObject({
      health: 'degraded',
      lagRecords: 24_000,
      lagSeconds: 60,
    });
    sink.before = async () => undefined;
    await clock.advance(5000);
    expect(pipeline.stats()).toMatchObject({
      health: 'healthy',
      lagRecords: 0,
      records: 24_000,
      bufferedBytes: 0,
    });
  });

  test('an intent larger than a smaller budget is still replayed whole', async () => {
    const { transport, start, catchUp, clock } = setUp({ partitions: 3 });
    transport.produce('t', Array(1500).fill(value));
    const first = start({ sink: recordingSink({ before: never }) });
    await clock.advance(1000);
    first.process.crash();
    transport.limitReads(10);
    const sink = recordingSink();
    await catchUp({ sink, maxBufferedBytes: 50_000 });
    expect(sink.offered.map((s) => [s.endOffset, s.replayed])).toEqual(Array(3).fill([500, true]));
  });
});

describe('failures', () => {
  test('an unknown error gets five attempts, and the offset stays before its segment', async () => {
    const { transport, catchUp, committed } = setUp();
    transport.produce('t', numbered(3));
    const cause = new Error('boom');
    const sink = recordingSink({
      before: async (s) => s.startOffset === 1 && Promise.reject(cause),
    });
    const { outcome, pipeline } = await catchUp({ sink, flush: { bytes: 1 } });
    expect(outcome).toMatchObject({
      code: 'SINK_FAILED',
      cause,
      message: expect.stringContaining('offsets 1 to 1'),
    });
    expect(sink.offered.map((s) => s.startOffset)).toEqual([0, 1, 1, 1, 1, 1]);
    expect([(await committed()).offset, pipeline.stats().health]).toEqual([1, 'failed']);
  });

  test("the sink's isRetriable marks an outage", async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', ['a']);
    const before = async (_, { attempt }) => attempt < 9 && Promise.reject(new Error('busy'));
    const { outcome, events } = await catchUp({
      sink: recordingSink({ before, isRetriable: () => true }),
    });
    expect([outcome, events.length, events[7].attempt]).toEqual(['done', 8, 8]);
  });

  test('a sink that cannot open, a missing topic and a dead cluster fail at the start', async () => {
    const { transport, catchUp } = setUp();
    let closed = 0;
    const sink = recordingSink({
      open: () => Promise.reject(outage()),
      close: async () => closed++,
    });
    expect([(await catchUp({ sink })).outcome.message, closed]).toEqual(['down', 1]);
    expect((await catchUp({ sink: recordingSink(), topics: ['other'] })).outcome.code).toBe(
      'TOPIC_NOT_FOUND',
    );
    transport.failNext('describeTopic');
    expect((await catchUp({ sink: recordingSink() })).outcome.retriable).toBe(true);
  });

  test('a commit of unknown outcome makes it rejoin before it commits again', async () => {
    const { transport, start, clock } = setUp();
    const sink = recordingSink();
    const { events, pipeline } = start({ sink, flush: { intervalMs: 10 } });
    await clock.advance(10);
    transport.failNext('commit', { type: 'land-late', delayMs: 500 });
    transport.produce('t', numbered(3));
    await clock.advance(2000);
    expect(events.map(({ name }) => name)).toEqual(['retry', 'lost']);
    expect([sink.texts(), pipeline.stats().rebalances]).toEqual([numbered(3), 2]);
  });

  test.each([
    [{ topics: [] }, /topics/],
    [{ groupId: '' }, /groupId/],
    [{ sink: {} }, /write method/],
    [{ from: 'beginning' }, /from/],
    [{ flush: { bytes: '1MB' } }, /flush.bytes/],
  ])('a wrong option is named: %j', (options, message) => {
    const valid = {
      transport: new MemoryTransport(),
      topics: ['t'],
      groupId: 'g',
      sink: recordingSink(),
    };
    expect(() => new Pipeline({ ...valid, ...options } as never)).toThrow(message);
  });
});

describe('rejects and transforms', () => {
  const rejectOdd = async (segment, context) => {
    for (const batch of segment.batches) {
      for (let i = 0; i < batch.length; i++)
        if (batch.offsetAt(i) % 2) context.reject(batch, i, 'odd');
    }
  };

  test('rejects are durable in the dead letter before the offset moves', async () => {
    const { transport, start, clock, committed } = setUp();
    transport.produce('t', numbered(4));
    const deadLetter = recordingSink({ before: () => Promise.reject(outage()) });
    const { pipeline } = start({ sink: recordingSink({ before: rejectOdd }), deadLetter });
    await clock.advance(10_000);
    expect((await committed()).offset).toBe(0);
    deadLetter.before = async () => undefined;
    await clock.advance(3000);
    expect([deadLetter.texts(), (await committed()).offset]).toEqual([['r1', 'r3'], 4]);
    expect([deadLetter.offered[0].rejectReasons.get(3), pipeline.stats().rejects]).toEqual([
      'odd',
      { odd: 2 },
    ]);
  });

  test('with no dead letter a reject stops the run, even if the sink swallows the error', async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', numbered(2));
    const before = (segment, context) => rejectOdd(segment, context).catch(() => undefined);
    const { outcome } = await catchUp({ sink: recordingSink({ before }) });
    expect(outcome.code).toBe('RECORD_REJECTED');
    expect(outcome.message).toMatch(/t partition 0 offset 1: odd.*deadLetter/);
  });

  test('a reject after the flush is refused', async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', numbered(2));
    const before = (segment, context) =>
      context.flushRejects().then(() => rejectOdd(segment, context));
    const { outcome } = await catchUp({
      sink: recordingSink({ before }),
      deadLetter: recordingSink(),
    });
    expect(outcome.code).toBe('SINK_MISUSE');
  });

  test('a transform maps and drops, keeps offsets and rides out an outage', async () => {
    const { transport, catchUp } = setUp();
    transport.produce(
      't',
      numbered(3).map((value) => ({ value, key: 'k', headers: { h: '1' } })),
    );
    let failures = 7;
    const transform = async ({ value, offset }) => {
      if (failures-- > 0) throw outage();
      return offset === 1 ? null : { value: `${value}!` };
    };
    const sink = recordingSink();
    await catchUp({ sink, transform });
    expect(sink.texts()).toEqual(['r0!', 'r2!']);
    expect(sink.messages()[1]).toMatchObject({
      offset: 2,
      key: Buffer.from('k'),
      headers: [{ key: 'h' }],
    });
  });

  test('what a transform throws on goes only to a dead letter that the user named', async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', ['a', 'b', 'secret', 'c']);
    const transform = ({ value }) => {
      if (String(value) === 'secret') throw new Error('cannot redact secret');
      return { value: String(value).toUpperCase() };
    };
    const sink = recordingSink({ before: rejectOdd, deadLetter: recordingSink() });
    const { outcome } = await catchUp({ sink, transform });
    expect([outcome.code, sink.deadLetter.offered]).toEqual(['TRANSFORM_FAILED', []]);
    expect(outcome.message).toContain('offset 2');
    const deadLetter = recordingSink();
    const { events } = await catchUp({ sink, transform, deadLetter });
    expect(deadLetter.texts()).toEqual(['B', 'secret', 'C']);
    expect(JSON.stringify(events)).not.toContain('secret');
  });

  test('a transform that forgets to return drops nothing', async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', ['a']);
    const { outcome } = await catchUp({ sink: recordingSink(), transform: () => undefined });
    expect(outcome.code).toBe('TRANSFORM_FAILED');
  });
});

describe('stopping', () => {
  test('an abort flushes and commits', async () => {
    const { transport, start, clock, committed } = setUp();
    transport.produce('t', numbered(3));
    const controller = new AbortController();
    const sink = recordingSink({ flush: { intervalMs: 60_000 } });
    const run = start({ sink }, { signal: controller.signal });
    await clock.advance(10);
    controller.abort();
    await clock.advance(0);
    expect([run.outcome, sink.texts(), (await committed()).offset]).toEqual([
      'done',
      numbered(3),
      3,
    ]);
  });

  test('past the timeout it aborts the write and just leaves', async () => {
    const { transport, start, clock } = setUp();
    transport.produce('t', numbered(3));
    let signal;
    const sink = recordingSink({
      before: (_, context) => ((signal = context.signal), never()),
      close: never,
    });
    const run = start({ sink, shutdownTimeoutMs: 3000 });
    await clock.advance(10);
    void run.pipeline.close();
    await clock.advance(4000);
    expect([run.outcome, signal.aborted, run.events[0].name]).toEqual([
      'done',
      true,
      'flushTimedOut',
    ]);
    expect(clock.pendingTimers).toBe(0);
  });

  test("a member's coming and going repeats nothing and costs the other no partition", async () => {
    const { transport, start, clock } = setUp({ partitions: 4 });
    const sink = recordingSink({ flush: { intervalMs: 300 } });
    const first = start({ sink });
    let second;
    for (let step = 0; step < 30; step++) {
      if (step === 10) second = start({ sink });
      if (step === 19) expect(second.pipeline.stats().partitions).toHaveLength(2);
      if (step === 20) void second.pipeline.close();
      transport.produce('t', numbered(8, step * 8));
      await clock.advance(100);
    }
    await clock.advance(1000);
    expect([sink.offered.length, first.events]).toEqual([sink.stored.size, []]);
    expect(sink.texts().sort()).toEqual(numbered(240).sort());
  });

  test("'caught-up' waits for the partitions of a member that died", async () => {
    const { transport, start, catchUp, clock } = setUp({ partitions: 2 });
    transport.produce('t', numbered(10));
    const doomed = start({ sink: recordingSink({ before: never }), shutdownTimeoutMs: 10 });
    await clock.advance(10);
    clock.schedule(5000, () => doomed.process.crash());
    const sink = recordingSink();
    await catchUp({ sink });
    expect(sink.texts().sort()).toEqual(numbered(10));
  });
});

describe('several topics and clusters', () => {
  test('a sink per topic', async () => {
    const { transport, catchUp } = setUp();
    transport.createTopic('u');
    transport.produce('t', ['a']);
    transport.produce('u', ['b']);
    const sinks = { t: recordingSink(), u: recordingSink() };
    await catchUp({
      topics: ['t', 'plaintext:/rn:kafka:dev:local_here::main:u'],
      sink: (topic) => sinks[topic],
    });
    expect([sinks.t.texts(), sinks.u.texts()]).toEqual([['a'], ['b']]);
  });

  test('a cluster that is down stalls no other, and is read once it is back', async () => {
    const { transport: up, clock } = setUp();
    const down = new MemoryTransport({ clock });
    down.createTopic('t');
    up.produce('t', ['up']);
    down.produce('t', ['down']);
    const error = new MillraceError('BROKER_UNREACHABLE', 'down', { retriable: true });
    const heal = down.onRequest(() => ({ type: 'fail', error }));
    const prefixes = ['up', 'down'].map((name) => `plaintext:/rn:kafka:dev:local_here::${name}:`);
    const segments = [];
    const pipeline = new Pipeline({
      clock,
      discovery: [
        new StaticDiscovery(
          Object.fromEntries(prefixes.map((prefix) => [prefix, ['127.0.0.1:1']])),
        ),
      ],
      transports: { kafka: ({ uri }) => (uri.rn.cluster === 'up' ? up : down) },
      topics: prefixes.map((prefix) => `${prefix}t`),
      groupId: 'g',
      sink: { write: async (segment) => void segments.push(segment.batches[0].textAt(0)) },
    });
    const running = pipeline.run({ until: 'caught-up' });
    await clock.advance(30_000);
    expect([segments, pipeline.stats().health]).toEqual([['up'], 'degraded']);
    heal();
    await clock.advance(3000);
    await running;
    expect(segments).toEqual(['up', 'down']);
  });
});
