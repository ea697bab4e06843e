import { describe, expect, test, vi } from 'vitest';
import { numbered, rangeKeepingSink, recordingSink, setUp } from './support.js';

const never = () => new Promise(() => undefined);
/** Ten of the records from `numbered(n, 10)`. */
const flush = { bytes: 50 };

async function archived(sink = rangeKeepingSink()) {
  const world = setUp();
  world.transport.produce('t', numbered(30, 10));
  await world.catchUp({ sink, flush });
  sink.offered.length = 0;
  return { ...world, sink };
}

const ranges = (sink) => sink.offered.map((s) => `${s.startOffset}-${s.endOffset}`);

describe('rewinds', () => {
  test('a deleted group cuts at the stored boundaries, whatever its thresholds, and fills holes', async () => {
    const { transport, catchUp, sink } = await archived();
    sink.stored.delete([...sink.stored.keys()][1]);
    transport.deleteGroup('g');
    await catchUp({ sink, flush: { bytes: 25 } });
    expect(ranges(sink)).toEqual(['0-10', '10-15', '15-20', '20-30']);
    expect(sink.texts().sort()).toEqual(numbered(30, 10));
  });

  test('an offset inside a stored range backs up to its start', async () => {
    const { transport, catchUp, sink } = await archived();
    transport.resetOffsets('g', 't', 14);
    await catchUp({ sink });
    expect(ranges(sink)).toEqual(['10-20', '20-30']);
  });

  test('where Kafka no longer has that start, it skips to the end of a whole range', async () => {
    const { transport, catchUp, sink } = await archived();
    transport.deleteRecords('t', 0, 14);
    transport.deleteGroup('g');
    expect((await catchUp({ sink })).outcome).toBe('done');
    expect(ranges(sink)).toEqual(['20-30']);
  });

  test('and stops at one that is not whole, or with leave writes the rest under its name', async () => {
    const { transport, catchUp, sink } = await archived(rangeKeepingSink(false));
    transport.deleteRecords('t', 0, 14);
    transport.deleteGroup('g');
    expect((await catchUp({ sink })).outcome.code).toBe('RECORDS_DELETED');
    await catchUp({ sink, onDataLoss: 'continue' });
    expect([ranges(sink), sink.offered[0].batches[0].offsetAt(0)]).toEqual([
      ['10-20', '20-30'],
      14,
    ]);
  });

  test.each([
    { answer: async () => true, listed: [] },
    { answer: async () => false, listed: [0, 1, 2] },
    { answer: () => Promise.reject(new Error('denied')), listed: [0, 1, 2] },
  ])(
    'a sink is asked once if it holds nothing, and then for partitions $listed',
    async ({ answer, listed }) => {
      const { catchUp } = setUp({ partitions: 3 });
      const holdsNothingOf = vi.fn(answer);
      const storedRanges = vi.fn(async () => []);
      const { outcome } = await catchUp({ sink: recordingSink({ holdsNothingOf, storedRanges }) });
      expect(outcome).toBe('done');
      expect(holdsNothingOf).toHaveBeenCalledExactlyOnceWith('t', expect.any(AbortSignal));
      expect(storedRanges.mock.calls.map(([{ partition }]) => partition)).toEqual(listed);
    },
  );

  test('where listing is denied, an event says so and the run goes on', async () => {
    const { transport, catchUp } = setUp();
    transport.produce('t', ['a']);
    const sink = recordingSink({ storedRanges: () => Promise.reject(new Error('denied')) });
    const { events } = await catchUp({ sink });
    expect(events.at(-1)).toMatchObject({
      name: 'storedRangesUnavailable',
      topic: 't',
      partition: 0,
    });
    expect(sink.texts()).toEqual(['a']);
  });

  test('but halfway through a rewind it stops, as going on would surely double records', async () => {
    const { transport, start, catchUp, clock, sink } = await archived();
    transport.deleteGroup('g');
    const first = start({ sink: { ...sink, write: never }, maxBufferedBytes: 1024 });
    transport.limitReads(10);
    await clock.advance(10);
    first.process.crash();
    const storedRanges = () => Promise.reject(new Error('denied'));
    const { outcome } = await catchUp({ sink: { ...sink, storedRanges } });
    expect(sink.texts()).toEqual(numbered(30, 10));
    expect(outcome).toMatchObject({
      code: 'SINK_FAILED',
      message: expect.stringMatching(/denied/),
    });
  });
});

describe('never a silent jump', () => {
  /** Each takes a pipeline that has stored r0 to r4, and leaves `after` as the log's new records. */
  const losses = {
    RECORDS_DELETED(transport) {
      transport.produce('t', ['gone', 'after']);
      transport.deleteRecords('t', 0, 6);
    },
    LOG_TRUNCATED(transport) {
      transport.truncate('t', 0, 2);
      transport.produce('t', Array(9).fill('after'));
    },
    TOPIC_RECREATED(transport) {
      transport.deleteTopic('t');
      transport.createTopic('t');
      transport.produce('t', Array(9).fill('after'));
    },
  };

  describe.each(Object.keys(losses))('%s', (code) => {
    async function loseWhileRunning(onDataLoss) {
      const world = setUp();
      const sink = rangeKeepingSink();
      world.transport.produce('t', numbered(5));
      const run = world.start({ sink, onDataLoss });
      await world.clock.advance(2000);
      losses[code](world.transport);
      await world.clock.advance(5000);
      return { ...world, sink, run };
    }

    test('stops the run, with what is stored left whole', async () => {
      const { run, sink } = await loseWhileRunning('stop');
      expect(run.outcome).toMatchObject({ code, message: expect.stringContaining('onDataLoss') });
      expect(sink.texts()).toEqual(numbered(5));
    });

    test('or, with leave, says so and stores all that the log now has', async () => {
      const { run, sink, transport } = await loseWhileRunning('continue');
      expect(run.events).toMatchObject([{ name: 'dataLoss', error: { code } }]);
      const after = transport.texts('t').filter((text) => text === 'after');
      expect(sink.texts()).toEqual([...numbered(5), ...after]);
    });
  });

  test('a topic that is created again while the pipeline rejoins stops it too', async () => {
    const { transport, start, clock } = setUp();
    transport.produce('t', numbered(5));
    const run = start({ sink: recordingSink() });
    await clock.advance(500);
    run.process.onRequest(({ operation }) => {
      if (operation === 'join') losses.TOPIC_RECREATED(transport);
      return operation === 'commit' ? { type: 'lose-ack' } : undefined;
    });
    await clock.advance(5000);
    expect(run.outcome).toMatchObject({ code: 'TOPIC_RECREATED' });
  });

  test.each([
    ['shorter', 0],
    ['rewritten', 9],
  ])('a log that is %s under an intent stops the replay', async (_, added) => {
    const { transport, start, catchUp, clock } = setUp();
    transport.produce('t', numbered(5));
    const first = start({ sink: recordingSink({ before: never }) });
    await clock.advance(2000);
    first.process.crash();
    transport.truncate('t', 0, 2);
    transport.produce('t', Array(added).fill('other'));
    const sink = recordingSink();
    expect([(await catchUp({ sink })).outcome.code, sink.offered]).toEqual(['LOG_TRUNCATED', []]);
    await catchUp({ sink, onDataLoss: 'continue' });
    expect(sink.texts()).toEqual(transport.texts('t'));
  });
});
