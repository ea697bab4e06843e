import { checkSink } from '@millrace/core';
import { BitMapping, InfluxSink } from '@millrace/nsdb';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servers } from '../../../tools/servers/index.js';
import { influxDatabase } from './support/influx.js';
import { open, range, write } from './support/write.js';

const AT = 1_790_000_000_123;

async function setUp(
  kcql = 'INSERT INTO heat SELECT * FROM in WITHTAG (room)',
  { database = '', ...options } = {},
) {
  const influx = await influxDatabase(database);
  const newSink = (more = {}) => {
    const place = { db: influx.db, namespace: 'attic' };
    const mapping =
      typeof kcql === 'string'
        ? BitMapping.fromKcql(kcql, place)
        : BitMapping.fromFunction(kcql, place);
    const sink = new InfluxSink({ url: influx.url, mapping, ...options, ...more });
    onTestFinished(() => sink.close());
    return sink;
  };
  const values = async () =>
    (await influx.query('SELECT value FROM heat')).map(({ value }) => value).sort((a, b) => a - b);
  return { ...influx, sink: newSink(), newSink, values };
}

describe.skipIf(!servers.influx)('on a real InfluxDB', () => {
  test.each([false, true])('a bit is a point (gzip: %s)', async (gzip) => {
    const { sink, query } = await setUp(undefined, { gzip });
    await open(sink);
    const record =
      '{"value":2E1,"room":"a b,c=d","note":"\\"hi\\"\\n\\\\","ok":true,"id":9007199254740993}';
    expect(await write(sink, [record, null], { startOffset: 3_000_042, partition: 7 }, AT)).toEqual(
      [],
    );
    expect(await query('SELECT * FROM heat')).toEqual([
      {
        time: `${AT}000042`,
        kafka_source: 'in:testid:7:3',
        namespace: 'attic',
        room: 'a b,c=d',
        value: 20,
        note: '"hi"\n\\',
        ok: true,
        id: '9007199254740993',
      },
    ]);
  });

  test('records with equal tags and time stay apart, and a replay adds none', async () => {
    const kcql =
      'INSERT INTO heat SELECT value FROM in; INSERT INTO heat SELECT other AS value FROM in; INSERT INTO heat SELECT value FROM out';
    const { newSink, values } = await setUp(kcql);
    const places = [
      {},
      { partition: 1 },
      { startOffset: 1_000_000 },
      { startOffset: 999_983 },
      { topicId: 'again' },
    ];
    for (const sink of [newSink(), newSink()]) {
      for (const [i, place] of places.entries()) {
        await write(
          sink,
          [0, 2].map((n) => ({ value: i * 4 + n, other: i * 4 + n + 1 })),
          place,
          AT,
        );
      }
      await write(sink, [{ value: 20 }], { topic: 'out' }, AT);
    }
    expect(await values()).toEqual(range(21));
  });

  test.each([
    ['partition', [1, 2, 3], 1],
    ['tags', [3], 1],
    ['record', [1, 2, 3], 2],
  ])('identity %s', async (identity, kept, series) => {
    const { sink, query, values } = await setUp(undefined, { identity, namespaceTag: false });
    await write(sink, [{ value: 1 }, { value: 2 }], {}, AT);
    await write(sink, [{ value: 3 }], { startOffset: 1_000_000 }, AT);
    expect(await values()).toEqual(kept);
    expect(await query('SHOW SERIES')).toHaveLength(series);
  });

  test("passes core's check of an exactly-once sink", async () => {
    const { newSink, values } = await setUp('INSERT INTO heat SELECT id AS value FROM test');
    expect(await checkSink({ createSink: () => newSink(), storedIds: values })).toEqual([]);
  });

  test('a large segment is stored whole', async () => {
    const { sink, values } = await setUp();
    await write(
      sink,
      range(12_000).map((value) => ({ value })),
    );
    expect(await values()).toEqual(range(12_000));
  });

  test('times before 2001 and 1970 are kept, and those it cannot hold are rejected', async () => {
    const { sink, query } = await setUp('INSERT INTO heat SELECT value FROM in WITHTIMESTAMP at');
    expect(
      await write(
        sink,
        [-5, 5, 1e13].map((at) => ({ value: 1, at })),
      ),
    ).toEqual([[2, expect.stringContaining('2262')]]);
    expect((await query('SELECT value FROM heat')).map(({ time }) => time)).toEqual([
      -5_000_000, 5_000_001,
    ]);
  });

  test('20 and then 20.5 are both stored', async () => {
    const { sink, newSink, values } = await setUp();
    await write(sink, [{ value: 20 }]);
    await write(newSink(), [{ value: 20.5 }], { startOffset: 1 });
    expect(await values()).toEqual([20, 20.5]);
  });

  test("follows the server's types, and rejects only what does not fit them", async () => {
    const { sink, values, query, write: seed } = await setUp();
    await seed(`heat value=0i,code="a",ok=true ${AT}000000`);
    const records = [
      { value: 1, code: 404 },
      { value: 1.5 },
      { value: 2, ok: 'yes' },
      { value: 3, ok: false },
    ];
    expect(await write(sink, records, {}, AT)).toEqual([
      [1, expect.stringContaining('value as a long')],
      [2, expect.stringContaining('ok as a boolean')],
    ]);
    expect(await values()).toEqual([0, 1, 3]);
    expect(await query(`SELECT value FROM heat WHERE code = '404'`)).toMatchObject([{ value: 1 }]);
  });

  test('rejects nothing for a type that was only a guess', async () => {
    const { sink, newSink, values, write: seed } = await setUp();
    await seed(`heat value=0,code="a",id=1i ${AT}000000`);
    const records = ['{"value":1,"code":404,"id":2}', '{"value":2,"id":9007199254740993}'];
    expect(await write(sink, records, {}, AT)).toEqual([]);

    // Here the guess comes from another partition, whose request is still open.
    const restarted = newSink();
    const rejects = await Promise.all([
      write(restarted, [{ value: 3, code: 404 }], { partition: 1 }, AT),
      write(restarted, [{ value: 4, code: 'lost' }], { partition: 2 }, AT),
    ]);
    expect(rejects.flat()).toEqual([]);
    expect(await values()).toEqual(range(5));
  });

  test('needs no declaration for ISO 8601 times and booleans', async () => {
    const { sink, query } = await setUp(
      'INSERT INTO heat SELECT value, ok FROM in WITHTIMESTAMP at',
    );
    const iso = new Date(AT).toISOString();
    const schema = { type: 'struct', fields: [{ field: 'at', type: 'string' }] };
    const records = [
      { value: 0, ok: true, at: iso },
      { value: 1, ok: false, at: AT },
      { schema, payload: { value: 2, ok: true, at: iso } },
      { value: 3, at: '20260301' },
    ];
    expect(await write(sink, records)).toEqual([[3, expect.stringContaining('Set its unit')]]);
    expect(await query('SELECT ok FROM heat')).toEqual(
      [true, false, true].map((ok, offset) => ({ ok, time: `${AT}00000${offset}` })),
    );
  });

  test("a function's bits are numbered within each measurement", async () => {
    const { sink, query } = await setUp(() =>
      ['cold', 'heat', 'heat'].map((metric, value) => ({ metric, value })),
    );
    await write(sink, [{}], {}, AT);
    const points = await query('SELECT * FROM heat');
    expect(Object.fromEntries(points.map((it) => [it.value, it.kafka_source]))).toEqual({
      1: 'in:testid:0:0',
      2: 'in:testid:0:0:1',
    });
  });

  test('a partial write rejects just the bad records', async () => {
    const { sink, values } = await setUp(
      'INSERT INTO heat SELECT value, room FROM in WITHTIMESTAMP at WITHTAG (room)',
      { database: 'WITH DURATION 1d' },
    );
    const expired = [3, 40, 41, 42, 43, 99];
    const records = range(100).map((value) => ({
      value,
      at: expired.includes(value) ? AT - 1e12 : Date.now(),
      room: value === 70 ? 'x'.repeat(70_000) : 'lab',
    }));
    const rejects = await write(sink, records);
    expect(rejects.map(([offset]) => offset)).toEqual([3, 40, 41, 42, 43, 70, 99]);
    expect(rejects[0][1]).toContain('retention');
    expect(await values()).toEqual(
      range(100).filter((value) => value !== 70 && !expired.includes(value)),
    );
  });

  test('what line protocol cannot carry is rejected, and fixes no type', async () => {
    const { sink, query } = await setUp();
    const bad = [{ room: 'a\nb' }, { room: 'C:\\' }, { n: 'text', time: 1 }];
    const good = [{ room: 'C:\\temp', n: 1 }, { room: '' }].map((it) => ({ value: 2, ...it }));
    const notUtf8 = Buffer.from('{"value":3,"room":"\xff"}', 'latin1');
    const rejects = await write(sink, [
      ...bad.map((it) => ({ value: 1, ...it })),
      ...good,
      notUtf8,
    ]);
    expect(rejects.map(([offset]) => offset)).toEqual([0, 1, 2]);
    expect((await query('SELECT * FROM heat')).map(({ room, n }) => [room, n])).toEqual([
      ['C:\\temp', 1],
      [undefined, undefined],
      ['\uFFFD', undefined],
    ]);
  });

  test('records go to the db that they name, and are rejected if there is none', async () => {
    const { sink, db, values } = await setUp('INSERT INTO heat SELECT value, db FROM in');
    const other = await influxDatabase();
    await open(sink);
    const rejects = await write(
      sink,
      [db, other.db, `${db}&rp=x`, db].map((db, value) => ({ db, value })),
    );
    expect(rejects).toEqual([[2, expect.stringContaining('no database')]]);
    expect(await values()).toEqual([0, 3]);
    expect(await other.query('SELECT value FROM heat')).toMatchObject([{ value: 1 }]);
  });

  test('a missing database, retention policy or endpoint stops the run', async () => {
    const { sink, newSink, db, query } = await setUp();
    const notFound = { code: 'INFLUX_NOT_FOUND', retriable: false };
    await expect(open(newSink({ org: 'acme' }))).rejects.toMatchObject(notFound);
    await expect(write(newSink({ retentionPolicy: 'none' }), [{ value: 1 }])).rejects.toMatchObject(
      notFound,
    );
    await query(`DROP DATABASE "${db}"`);
    await expect(open(sink)).rejects.toMatchObject(notFound);
    await expect(write(sink, [{ value: 1 }])).rejects.toMatchObject(notFound);
  });

  test('any text comes back as it went in, or its record is rejected for a stated limit', async () => {
    const unit = fc.oneof(
      fc.constantFrom(...', ="\\\'#\ti'),
      fc.constantFrom(...'aé北🌊\n\r\0'),
      fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
    );
    const text = fc.string({ unit, minLength: 1, maxLength: 6 });
    const name = fc.string({ unit: fc.constantFrom(...', ="\'#aé'), minLength: 1, maxLength: 4 });
    const records = fc.sample(
      fc.record({ metric: name, tagKey: name, tag: text, key: name, field: text }),
      { seed: 7, numRuns: 600 },
    );
    const { sink, query } = await setUp(
      ({ offset, value: it }) => ({
        metric: it.metric,
        value: offset,
        tags: { [`${it.tagKey}t`]: it.tag },
        dimensions: { [it.key]: it.field, z: it.field },
      }),
      { namespaceTag: false, identity: 'tags' },
    );
    const rejected = new Set();
    for (const [offset] of await write(sink, records, {}, AT)) rejected.add(offset);

    const isWritable = ({ metric, tag }) => !metric.startsWith('#') && !/\n|\\([, =]|$)/.test(tag);
    expect(records.filter((it, offset) => isWritable(it) === rejected.has(offset))).toEqual([]);
    const points = await query('SELECT * FROM /.*/');
    expect(points.sort((a, b) => a.value - b.value)).toEqual(
      records.flatMap((it, value) =>
        isWritable(it)
          ? [
              {
                time: `${AT}000000`,
                value,
                [`${it.tagKey}t`]: it.tag,
                [it.key]: it.field,
                z: it.field,
              },
            ]
          : [],
      ),
    );
    const names = (await query('SHOW MEASUREMENTS')).map(({ name }) => name);
    expect(new Set(names)).toEqual(new Set(records.filter(isWritable).map(({ metric }) => metric)));
  });
});
