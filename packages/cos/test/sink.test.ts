import { makeSegment, makeWriteContext, MillraceError } from '@millrace/core';
import {
  byJsonDate,
  byJsonField,
  byOffset,
  envelope,
  gzip,
  lines,
  MemoryStore,
  ObjectStorageSink,
  type ObjectStorageSinkOptions,
  type ObjectStore,
} from '@millrace/cos';
import { describe, expect, test, vi } from 'vitest';
import { dataKeysOf, readAll, writeSegment } from './support.js';

const range = (start: number, end: number) =>
  `${String(start).padStart(20, '0')}-${String(end).padStart(20, '0')}-testid`;
const dated = (day: number) => `{"at":"2026-03-0${day}T10:00:00Z"}`;
const partition = { topic: 'test', topicId: 'testid', partition: 0 };

function setUp(options: Partial<ObjectStorageSinkOptions> = {}) {
  const store = new MemoryStore();
  const sink = new ObjectStorageSink({ store, partitioner: byJsonDate('at'), ...options });
  return { store, sink };
}

describe('a segment', () => {
  test('is written as manifest, rejects, and one object for each folder', async () => {
    const { store, sink } = setUp({ prefix: '/lake/' });
    const put = vi.spyOn(store, 'put');
    const values = [dated(1), dated(2), '{broken', dated(1), null, '{}'];
    await writeSegment(sink, makeSegment(values.map((value, i) => ({ value, timestamp: 50 + i }))));

    const name = `part-test-0-${range(0, 6)}`;
    const keys = put.mock.calls.map(([key]) => key);
    expect(keys).toEqual([
      `lake/_index/test/0/${range(0, 6)}.manifest`,
      `lake/_rejected/${name}.rejected`,
      `lake/dt=2026-03-01/${name}.jsonl`,
      `lake/dt=2026-03-02/${name}.jsonl`,
      `lake/dt=1970-01-01/${name}.jsonl`,
    ]);
    const [manifest = '', rejected = '', first] = keys.map((key) => store.text(key));
    expect(first).toBe(`${dated(1)}\n${dated(1)}\n`);
    expect(JSON.parse(manifest)).toMatchObject({
      ...{ version: 1, ...partition, startOffset: 0, endOffset: 6, records: 4, rejected: 2 },
      ...{ minTimestamp: 50, maxTimestamp: 55 },
      objects: [{ records: 2, bytes: 60, minTimestamp: 50, maxTimestamp: 53 }, {}, {}],
    });
    expect(JSON.parse(`[${rejected.trim().replace('\n', ',')}]`)).toMatchObject([
      { offset: 2, value_text: '{broken', reason: 'its value is not JSON' },
      { offset: 4, value: null, reason: 'it is a tombstone' },
    ]);
  });

  test('with no records leaves only a manifest', async () => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment([], { startOffset: 3, endOffset: 9 }));
    expect(store.keys()).toEqual([`_index/test/0/${range(3, 9)}.manifest`]);
    const [stored] = await sink.storedRanges(partition);
    expect(await stored?.isComplete?.()).toBe(true);
  });

  test('counts as something held of its topic, and of no other', async () => {
    const { sink } = setUp();
    expect(await sink.holdsNothingOf('test')).toBe(true);
    await writeSegment(sink, makeSegment([], { startOffset: 3, endOffset: 9 }));
    expect([await sink.holdsNothingOf('test'), await sink.holdsNothingOf('tes')]).toEqual([
      false,
      true,
    ]);
  });

  test('may be held elsewhere by a subclass with its own storedRanges', async () => {
    class Elsewhere extends ObjectStorageSink {
      override storedRanges = async () => [{ startOffset: 0, endOffset: 5 }];
    }
    expect(await new Elsewhere({ store: new MemoryStore() }).holdsNothingOf('test')).toBe(false);
  });

  test('makes no object where the encoder rejects every record', async () => {
    const { store, sink } = setUp({ partitioner: undefined });
    await writeSegment(sink, makeSegment(['a\nb']));
    expect(store.keys().map((key) => key.split('/')[0])).toEqual(['_index', '_index', '_rejected']);
  });

  test('leaves its rejects to a dead letter that the pipeline names', async () => {
    const { store, sink } = setUp();
    const context = makeWriteContext();
    await sink.write(makeSegment(['nope', dated(1)]), context);
    expect(context.rejects).toHaveLength(1);
    expect(store.keys('_rejected')).toEqual([]);
    expect(await (await sink.storedRanges(partition))[0]?.isComplete?.()).toBe(true);
  });

  test('has no object while its rejects are not durable', async () => {
    const { store, sink } = setUp();
    const context = {
      ...makeWriteContext(),
      flushRejects: () => Promise.reject(new Error('down')),
    };
    await expect(sink.write(makeSegment(['nope', dated(1)]), context)).rejects.toThrow('down');
    expect(await dataKeysOf(store)).toEqual([]);
  });

  test.each([
    ...['..', '../up', 'a/../../b', '/etc', 'a//b', 'a\\b', '_index/x', '_rejected'],
    ...['a\0', '\ud800', 'x'.repeat(256), 'x/'.repeat(500)],
  ])('rejects a record whose folder is %j', async (folder) => {
    const { store, sink } = setUp({ partitioner: { folder: (_, i) => (i ? 'fine/' : folder) } });
    await writeSegment(sink, makeSegment(['bad', 'good']));
    expect(await dataKeysOf(store)).toEqual([`fine/part-test-0-${range(0, 2)}.jsonl`]);
    expect(store.text(store.keys('_rejected')[0] ?? '')).toContain('"value_text":"bad"');
  });

  test('keeps every byte while large buffers are reused', async () => {
    const { store, sink } = setUp({ partitioner: byOffset({ span: 1500 }), maxUploadBytes: 5e6 });
    const values = Array.from({ length: 16_000 }, (_, i) => `${i} `.padEnd(900 + (i % 7), 'x'));
    const segments = [0, 2000, 4000, 6000, 8000, 10_000, 12_000, 14_000].map((startOffset) =>
      makeSegment(values.slice(startOffset, startOffset + 2000), { startOffset }),
    );
    await Promise.all(segments.map((segment) => writeSegment(sink, segment)));
    const stored = String(await readAll(store, await dataKeysOf(store))).split('\n');
    expect(stored.sort().join()).toBe(['', ...values].sort().join());
  });

  test('stays whole for a store that hands it to one of ours and then to another', async () => {
    const first: ObjectStore = new MemoryStore();
    const bodies: Uint8Array[] = [];
    const store: ObjectStore = {
      get: (key) => first.get(key),
      list: (prefix) => first.list(prefix),
      put(key, body, options) {
        if (!options?.isIndex) bodies.push(body);
        return first.put(key, body, options);
      },
    };
    const sink = new ObjectStorageSink({ store });
    for (const [startOffset, letter] of ['a', 'b'].entries()) {
      await writeSegment(sink, makeSegment([letter.repeat(2e6)], { startOffset }));
    }
    expect(bodies.map((body) => String.fromCharCode(body[0] ?? 0))).toEqual(['a', 'b']);
  });
});

describe('a replay', () => {
  const values = [dated(1), dated(2), 'nope'];

  test('changes nothing, and refills what was deleted', async () => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment(values));
    const before = store.keys().map((key) => [key, store.text(key)]);
    for (const key of [...store.keys('dt=2026-03-02'), ...store.keys('_rej')]) store.delete(key);
    const [stored] = await sink.storedRanges(partition);
    expect(await stored?.isComplete?.()).toBe(false);

    await writeSegment(sink, makeSegment(values, { replayed: true, cutAt: 99 }));
    expect(store.keys().map((key) => [key, store.text(key)])).toEqual(before);
    expect(await stored?.isComplete?.()).toBe(true);
  });

  test('needs no right to read', async () => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment(values));
    store.delete(store.keys('dt=')[0] ?? '');
    vi.spyOn(store, 'get').mockRejectedValue(new MillraceError('STORE_ACCESS_DENIED', 'no'));
    await writeSegment(sink, makeSegment(values));
    expect(store.keys('dt=')).toHaveLength(2);
  });

  test('thinned by compaction keeps fuller objects, and completes the manifest', async () => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment([dated(1), dated(2), dated(1)]));
    store.delete(store.keys('dt=2026-03-02')[0] ?? '');
    await writeSegment(sink, makeSegment([{ value: dated(1), offset: 2 }]));
    expect(store.keys('dt=').map((key) => store.text(key))).toEqual([
      `${dated(1)}\n`.repeat(2),
      '',
    ]);
  });

  test('that came before a stalled writer is not added to', async () => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment([{ value: dated(1), offset: 1 }]));
    await writeSegment(sink, makeSegment([dated(2), dated(1)]));
    expect(store.keys('dt=').map((key) => store.text(key))).toEqual([`${dated(1)}\n`]);
  });

  test.each([
    { encoder: gzip(lines()) },
    { encoder: envelope() },
    { partitioner: byJsonField('at') },
  ])('under another layout doubles nothing', async (change) => {
    const { store, sink } = setUp();
    await writeSegment(sink, makeSegment(values));
    const before = store.keys();
    const write = (keepOtherLayouts: boolean) =>
      writeSegment(setUp({ store, keepOtherLayouts, ...change }).sink, makeSegment(values));
    await expect(write(false)).rejects.toMatchObject({ code: 'LAYOUT_CHANGED' });
    await write(true);
    expect(store.keys()).toEqual(before);
    store.delete(store.keys('dt=')[0] ?? '');
    await expect(write(true)).rejects.toMatchObject({ code: 'LAYOUT_CHANGED' });
  });

  test('is told from a new topic of the same name where there are no topic ids', async () => {
    const { store, sink } = setUp();
    const at = (timestamp: number, replayed = false) =>
      makeSegment([{ value: dated(1), timestamp }], { topicId: '', replayed });
    await writeSegment(sink, at(1));
    await writeSegment(sink, at(1));
    const taken = { code: 'OBJECT_NAME_TAKEN' };
    await expect(writeSegment(sink, at(2, true))).rejects.toMatchObject(taken);
    vi.spyOn(store, 'get').mockRejectedValue(new Error('denied'));
    await expect(writeSegment(sink, at(1))).rejects.toMatchObject(taken);
    await writeSegment(sink, at(1), 2);
  });
});

test('stored ranges are those of one partition of one incarnation of a topic', async () => {
  const { sink } = setUp();
  const others = [{ partition: 10 }, { topicId: 'older' }, { topicId: '' }, { topic: 'test2' }];
  for (const other of others)
    await writeSegment(sink, makeSegment(['{}'], { partition: 1, ...other }));
  await writeSegment(sink, makeSegment(['{}', '{}'], { partition: 1, startOffset: 9 }));
  const ranges = await sink.storedRanges({ ...partition, partition: 1 });
  expect(ranges).toMatchObject([{ startOffset: 9, endOffset: 11 }]);
});

test.each([{ prefix: 'a/../..' }, { store: undefined }, { encoder: lines }, { maxUploadBytes: 0 }])(
  'the option %o is refused',
  (options) => {
    expect(() => setUp(options as never)).toThrow(Object.keys(options)[0]);
  },
);

test('the sink lets memory be used again only if all its parts are ours', () => {
  const own = { ...lines() };
  const vouches = (options: Partial<ObjectStorageSinkOptions>) =>
    setUp(options).sink.keepsNoRecords;
  expect(vouches({ encoder: gzip(lines()) })).toBe(true);
  expect(
    [{ encoder: own }, { encoder: gzip(own) }, { partitioner: { folder: () => '' } }].map(vouches),
  ).toEqual([false, false, false]);
  const deadLetter = { write: async () => undefined };
  expect(Object.assign(setUp().sink, { deadLetter }).keepsNoRecords).toBe(false);
});
