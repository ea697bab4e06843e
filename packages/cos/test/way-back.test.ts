import {
  makeSegment,
  makeWriteContext,
  MemoryTransport,
  MillraceError,
  Pipeline,
  PscConsumer,
  type Message,
  type Reader,
  type Transport,
} from '@millrace/core';
import {
  ArchiveTransport,
  byJsonField,
  byOffset,
  envelope,
  gzip,
  lines,
  MemoryStore,
  ObjectStorageSink,
  restore,
  verifyArchive,
  zstd,
  type ObjectStorageSinkOptions,
  type RestoreOptions,
} from '@millrace/cos';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { anyRecord } from './records.js';
import { writeSegment } from './support.js';

const contents = (messages: Message[]) =>
  messages.map(({ partition, key, value, headers, timestamp }) => ({
    partition,
    key,
    value,
    headers,
    timestamp,
  }));
const numbers = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);

function setUp(layout: Partial<ObjectStorageSinkOptions> = {}, partitions = 1) {
  const transport = new MemoryTransport();
  onTestFinished(() => transport.close());
  for (const topic of ['events', 'copy']) transport.createTopic(topic, { partitions });
  const store = new MemoryStore();
  const location = { store, prefix: 'lake' };
  const sink = new ObjectStorageSink({ ...location, encoder: envelope(), ...layout });
  const archive = (bytes?: number) =>
    new Pipeline({ transport, topics: ['events'], groupId: 'archive', sink, flush: { bytes } }).run(
      { until: 'caught-up' },
    );
  const produce = (from: number, to: number) =>
    transport.produce(
      'events',
      numbers(from, to).map((n) => ({ value: String(n), timestamp: n * 1000 })),
    );
  return {
    ...{ transport, store, location, sink, archive, produce },
    /** Archives records 0 to 29 as three segments of ten. */
    async fill() {
      for (const from of [0, 10, 20]) {
        produce(from, from + 10);
        await archive();
      }
    },
    restore: (options: Partial<RestoreOptions> = {}) =>
      restore({ ...location, topic: 'events', to: { transport, topic: 'copy' }, ...options }),
    restored: () => transport.texts('copy').map(Number),
    reopen(isLive = true) {
      const reopened = new ArchiveTransport({
        ...location,
        live: isLive ? { transport } : undefined,
      });
      onTestFinished(() => reopened.close());
      return reopened;
    },
    deleteSecond: (prefix: string) => store.delete(store.keys(`lake/${prefix}`)[1] ?? ''),
  };
}

async function drain(transport: Transport) {
  const messages: Message[] = [];
  const sink = {
    write: async (segment: { records(): Iterable<Message> }) =>
      void messages.push(...segment.records()),
  };
  await new Pipeline({ transport, topics: ['events'], groupId: 'drain', sink }).run({
    until: 'caught-up',
  });
  return messages.sort((a, b) => a.partition - b.partition || a.offset - b.offset);
}

/** The offsets that a reader gives up to an offset, or up to its failure. */
async function readUntil(reader: Reader, endOffset: number) {
  const offsets: number[] = [];
  for (;;) {
    for (const result of await reader.next()) {
      if (result.error) return { offsets, failure: result };
      offsets.push(...result.batches.flatMap((batch) => [...batch.offsets]));
      if (result.nextOffset >= endOffset) return { offsets };
    }
  }
}

function readerAt(transport: Transport, offset: number) {
  const reader = transport.openReader();
  reader.seek({ topic: 'events', partition: 0, offset });
  return reader;
}

test.each([
  ['plain', {}],
  ['gzip, by offset', { encoder: gzip(envelope()), partitioner: byOffset({ span: 7 }) }],
  ['zstd, with rejects', { encoder: zstd(envelope()), partitioner: byJsonField('value') }],
])('random records come back exactly from an archive that is %s', async (_, layout) => {
  const world = setUp(layout, 3);
  world.transport.produce('events', fc.sample(anyRecord, { seed: 5, numRuns: 1500 }));
  await world.archive(5000);
  const original = world.transport.messages('events');

  expect(await world.restore()).toMatchObject({ records: 1500, partitionsDone: 3, missing: [] });
  expect(contents(world.transport.messages('copy'))).toEqual(contents(original));
  expect(await drain(world.reopen(false))).toEqual(original);
  expect(await verifyArchive(world.location)).toMatchObject({
    ok: true,
    partitions: { length: 3 },
  });
});

test('a segment of rejects alone is whole once a dead letter has them, and not before', async () => {
  const world = setUp({ partitioner: byJsonField('id') });
  const segment = makeSegment([null], { topic: 'events' });
  const down = { ...makeWriteContext(), flushRejects: () => Promise.reject(new Error('down')) };
  await expect(world.sink.write(segment, down)).rejects.toThrow('down');
  expect((await verifyArchive(world.location)).ok).toBe(false);
  await expect(world.restore()).rejects.toMatchObject({ code: 'ARCHIVE_INCOMPLETE' });

  await world.sink.write(segment, makeWriteContext());
  expect((await verifyArchive(world.location)).ok).toBe(true);
  expect(await world.restore()).toMatchObject({ rejectedElsewhere: 1, missing: [] });
  expect(await readUntil(readerAt(world.reopen(false), 0), 1)).toEqual({ offsets: [] });
});

test('the memory topics of two transports are two topics to one store', async () => {
  const { store } = setUp();
  for (const world of [setUp({ store }), setUp({ store })]) {
    world.produce(0, 3);
    await world.archive();
  }
  expect(store.keys('lake/part-')).toHaveLength(2);
});

describe('restore', () => {
  test.each([
    [{ from: { offset: 5 }, until: { offset: 25 } }, numbers(5, 25)],
    [{ from: { offset: { 0: 29 } } }, [29]],
    [{ from: { timestamp: new Date(12_000) }, until: { timestamp: 17_000 } }, numbers(12, 17)],
    [{ from: { offset: 30 } }, []],
    [{ partitions: [] }, []],
  ])('takes the range %j', async (range, expected) => {
    const world = setUp();
    await world.fill();
    await world.restore(range);
    expect(world.restored()).toEqual(expected);
  });

  test('downloads no segment outside its times', async () => {
    const world = setUp();
    await world.fill();
    const get = vi.spyOn(world.store, 'get');
    await world.restore({ from: { timestamp: 20_000 } });
    expect(get.mock.calls.filter(([key]) => key.includes('part-'))).toHaveLength(1);
  });

  test('doubles nothing, whichever request a crash follows', async () => {
    for (let survived = 0, hasFinished = false; !hasFinished; survived++) {
      const world = setUp({}, 2);
      world.produce(0, 20);
      await world.archive(8);
      const doomed = world.transport.connect();
      let requests = 0;
      const crashed = new Promise<false>((resolve) => {
        doomed.onRequest(() => {
          if (requests++ < survived) return undefined;
          doomed.crash();
          return void resolve(false);
        });
      });
      const first = world.restore({ to: { transport: doomed, topic: 'copy', maxBatchBytes: 100 } });
      hasFinished = await Promise.race([crashed, first.then(() => true)]);
      await world.restore();
      expect(world.transport.texts('copy')).toEqual(world.transport.texts('events'));
      expect(hasFinished && survived < 8).toBe(false);
    }
  });

  test('reports progress, can be called off, and later takes only what is new', async () => {
    const world = setUp({}, 2);
    world.produce(0, 20);
    await world.archive();
    const caller = new AbortController();
    const onProgress = vi.fn(() => caller.abort());
    await expect(world.restore({ onProgress, signal: caller.signal })).rejects.toThrow(/abort/);
    const position = { partition: 0, offset: 10, endOffset: 10 };
    expect(onProgress).toHaveBeenCalledWith(expect.objectContaining({ records: 10, position }));
    world.produce(20, 22);
    await world.archive();
    expect(await world.restore()).toMatchObject({ records: 12 });
    expect(world.transport.texts('copy')).toEqual(world.transport.texts('events'));
  });

  test.each(['part-', '_index'])(
    'stops where a %s key is missing, unless told to skip',
    async (prefix) => {
      const world = setUp();
      await world.fill();
      world.deleteSecond(prefix);
      await expect(world.restore()).rejects.toThrow(/lacks some or all of offsets 10 to 19/);
      expect(world.restored()).toEqual(numbers(0, 10));
      const { missing } = await world.restore({ skipMissing: true });
      expect(missing).toEqual([{ partition: 0, startOffset: 10, endOffset: 20 }]);
      expect(world.restored()).toEqual([...numbers(0, 10), ...numbers(20, 30)]);
    },
  );

  test('with no progress to go by, refuses to repeat what the target has', async () => {
    const world = setUp();
    await world.fill();
    await world.restore({ until: { offset: 15 } });
    await expect(world.restore()).rejects.toMatchObject({ code: 'ALREADY_RESTORED' });
    await world.restore({ from: { offset: 15 } });
    expect(world.restored()).toEqual(numbers(0, 30));
    expect(await world.restore({ allowRepeats: true })).toMatchObject({ records: 30 });
  });

  test('names what it cannot do', async () => {
    const world = setUp({ encoder: lines() }, 2);
    await world.fill();
    const fails = (options: Partial<RestoreOptions>, code: string) =>
      expect(world.restore(options)).rejects.toMatchObject({ code });
    await fails({}, 'ARCHIVE_NOT_ENVELOPE');
    await fails({ prefix: 'elsewhere' }, 'TOPIC_NOT_FOUND');
    await fails({ from: 5 as never }, 'INVALID_OPTION');
    world.transport.createTopic('narrow');
    await fails({ to: { transport: world.transport, topic: 'narrow' } }, 'TOO_FEW_PARTITIONS');
    await writeSegment(world.sink, makeSegment(['x'], { topic: 'events', topicId: 'older' }));
    await fails({}, 'ARCHIVE_AMBIGUOUS');
  });

  test('refuses an object that was cut short anywhere in a line', async () => {
    const world = setUp();
    await world.fill();
    const key = world.store.keys('lake/part-')[0] ?? '';
    const text = world.store.text(key) ?? '';
    for (const damaged of [text.slice(0, -1), text.slice(0, 5), `${text.slice(0, 40)}\n`]) {
      world.store.delete(key);
      await world.store.put(key, Buffer.from(damaged));
      await expect(world.restore()).rejects.toMatchObject({ code: 'ARCHIVE_CORRUPT' });
    }
    expect(world.restored()).toEqual([]);
  });
});

describe('ArchiveTransport', () => {
  test('serves a consumer what retention deleted, then Kafka, and commits there', async () => {
    const world = setUp();
    await world.fill();
    world.produce(30, 35);
    world.transport.deleteRecords('events', 0, 25);
    const consumer = new PscConsumer({ transport: world.reopen(), groupId: 'readers' });
    await consumer.subscribe(['events']);
    const offsets = [];
    for await (const { offset } of consumer) {
      if (offsets.push(offset) === 35) world.produce(35, 40);
      if (offset === 39) break;
    }
    await consumer.commit();
    await consumer.close();
    expect(offsets).toEqual(numbers(0, 40));
    const commits = await world.transport.committed('readers', [{ topic: 'events', partition: 0 }]);
    expect(commits[0]?.offset).toBeGreaterThanOrEqual(39);
  });

  test('finds offsets by time in the archive and in Kafka', async () => {
    const world = setUp();
    await world.fill();
    world.produce(30, 35);
    world.transport.deleteRecords('events', 0, 25);
    world.store.delete(world.store.keys('lake/part-')[0] ?? '');
    const find = (transport: Transport) =>
      Promise.all(
        (['earliest', { timestamp: 12_500 }, { timestamp: 33_000 }, 'latest'] as const).map((at) =>
          transport.listOffsets([{ topic: 'events', partition: 0 }], at),
        ),
      );
    expect(await find(world.reopen())).toEqual([[10], [13], [33], [35]]);
    expect(await find(world.reopen(false))).toEqual([[10], [13], [30], [30]]);
  });

  test('goes back to the archive when retention overtakes it', async () => {
    const world = setUp();
    await world.fill();
    world.produce(30, 31);
    const reader = readerAt(world.reopen(), 28);
    expect(await readUntil(reader, 31)).toEqual({ offsets: [28, 29, 30] });
    reader.pause({ topic: 'events', partition: 0 });
    world.produce(31, 40);
    await world.archive();
    world.produce(40, 45);
    world.transport.deleteRecords('events', 0, 40);
    reader.resume({ topic: 'events', partition: 0 });
    expect(await readUntil(reader, 45)).toEqual({ offsets: numbers(31, 45) });
  });

  test.each(['part-', '_index'])(
    'takes a missing %s key from Kafka, or reports the hole',
    async (prefix) => {
      const world = setUp();
      await world.fill();
      world.deleteSecond(prefix);
      expect(await readUntil(readerAt(world.reopen(), 0), 30)).toEqual({ offsets: numbers(0, 30) });
      world.transport.deleteRecords('events', 0, 25);
      for (const isLive of [true, false]) {
        expect(await readUntil(readerAt(world.reopen(isLive), 0), 30)).toMatchObject({
          offsets: numbers(0, 10),
          failure: { error: { code: 'RECORDS_DELETED' }, resumeOffset: 20 },
        });
      }
    },
  );

  test('rides out an outage, and forgets what a seek has passed', async () => {
    const world = setUp();
    await world.fill();
    const outage = new MillraceError('STORE_UNAVAILABLE', 'down', { retriable: true });
    vi.spyOn(world.store, 'get').mockRejectedValueOnce(outage);
    const onRetry = vi.fn();
    const reader = world.reopen().openReader({ onRetry });
    reader.seek({ topic: 'events', partition: 0, offset: 0 });
    await readUntil(reader, 10);
    expect(onRetry).toHaveBeenCalledWith(outage, 1);
    reader.seek({ topic: 'events', partition: 0, offset: 3 });
    expect(await readUntil(reader, 30)).toEqual({ offsets: numbers(3, 30) });
  });

  test('downloads no more of many partitions than its budget, and starves none', async () => {
    const world = setUp({}, 100);
    world.produce(0, 300);
    await world.archive(1);
    const get = vi.spyOn(world.store, 'get');
    const reader = world.reopen(false).openReader({ maxBufferedBytes: 4 * 1024 * 1024 });
    for (const partition of numbers(0, 100)) reader.seek({ topic: 'events', partition, offset: 0 });
    const partitions = new Set<number>();
    for (let delivered = 1; delivered <= 300; delivered++) {
      for (const { partition } of await reader.next()) partitions.add(partition);
      await new Promise(setImmediate);
      expect(get.mock.calls.filter(([key]) => key.includes('part-')).length).toBeLessThanOrEqual(
        delivered + 4,
      );
      if (delivered === 110) expect(partitions.size).toBe(100);
    }
  });

  test('does not go on into a topic that was created again while it read', async () => {
    const world = setUp();
    await world.fill();
    const transport = world.reopen();
    const get = world.store.get.bind(world.store);
    vi.spyOn(world.store, 'get').mockImplementationOnce((key) => {
      world.transport.deleteTopic('events');
      world.transport.createTopic('events');
      world.produce(100, 140);
      return get(key);
    });
    expect(await readUntil(readerAt(transport, 0), 40)).toMatchObject({
      offsets: numbers(0, 30),
      failure: { error: { code: 'TOPIC_RECREATED' } },
    });
  });

  test('refuses the archive of an earlier topic of the same name, and any write', async () => {
    const world = setUp();
    await world.fill();
    world.transport.deleteTopic('events');
    world.transport.createTopic('events');
    await expect(drain(world.reopen())).rejects.toMatchObject({ code: 'ARCHIVE_OF_OTHER_TOPIC' });
    expect(await world.reopen(false).listTopics()).toEqual(['events']);
    expect(() => world.reopen().openWriter()).toThrow(/cannot be produced to/);
  });
});

describe('verifyArchive', () => {
  const faults = { gaps: [], overlaps: [], missingObjects: [], corruptManifests: [] };

  test('says how far a sound archive goes, and that an empty one is not sound', async () => {
    const world = setUp({ encoder: lines() });
    expect(await verifyArchive(world.location)).toEqual({ ok: false, partitions: [] });
    await world.fill();
    expect(await verifyArchive({ ...world.location, topic: 'events' })).toMatchObject({
      ok: true,
      partitions: [
        {
          ...faults,
          segments: 3,
          records: 30,
          completeUntilOffset: 30,
          completeUntilTimestamp: 29_000,
        },
      ],
    });
  });

  test.each([
    ['gaps', '_index', [{ startOffset: 10, endOffset: 20 }]],
    ['missingObjects', 'part-', [expect.stringMatching(/^lake\/part-events-0-0+10-/)]],
    ['corruptManifests', '_index', [expect.stringMatching(/0+10-0+20-.*manifest$/)]],
  ])('reports %s', async (fault, prefix, found) => {
    const world = setUp();
    await world.fill();
    const key = world.store.keys(`lake/${prefix}`)[1] ?? '';
    world.store.delete(key);
    if (fault === 'corruptManifests') await world.store.put(key, Buffer.from('{"version":1}'));
    expect(await verifyArchive(world.location)).toMatchObject({
      ok: false,
      partitions: [
        {
          ...faults,
          [fault]: found,
          endOffset: 30,
          completeUntilOffset: 10,
          completeUntilTimestamp: 9000,
        },
      ],
    });
  });

  test('reports an overlap, which neither way back repeats', async () => {
    const world = setUp();
    await world.fill();
    const { topicId } = await world.transport.describeTopic('events');
    await writeSegment(
      world.sink,
      makeSegment(numbers(5, 15).map(String), { topic: 'events', topicId, startOffset: 5 }),
    );
    const overlaps = [
      { startOffset: 5, endOffset: 10 },
      { startOffset: 10, endOffset: 15 },
    ];
    expect(await verifyArchive(world.location)).toMatchObject({
      ok: false,
      partitions: [{ overlaps }],
    });
    await world.restore();
    expect(world.restored()).toEqual(numbers(0, 30));
    expect(await readUntil(readerAt(world.reopen(false), 0), 30)).toEqual({
      offsets: numbers(0, 30),
    });
  });
});
