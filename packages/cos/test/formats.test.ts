import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeSegment, type TestRecord } from '@millrace/core';
import {
  avro,
  byJsonDate,
  byJsonField,
  compose,
  envelope,
  FileStore,
  gzip,
  lines,
  ObjectStorageSink,
  parquet,
  zstd,
  type ObjectStorageSinkOptions,
  type ParquetSchema,
  type ParquetType,
} from '@millrace/cos';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { programs, runPython } from '../../../tools/servers/index.js';
import { encode, writeSegment } from './support.js';

let root: string;
beforeAll(async () => void (root = await mkdtemp(join(tmpdir(), 'millrace-formats-'))));
afterAll(() => rm(root, { recursive: true }));

async function archive(options: Partial<ObjectStorageSinkOptions>, records: readonly TestRecord[]) {
  const directory = await mkdtemp(join(root, 'table-'));
  const sink = new ObjectStorageSink({ store: new FileStore({ directory }), ...options });
  await writeSegment(sink, makeSegment(records));
  return directory;
}

/** Runs Python with `d` as the list of folders, and gives what it leaves in `result`. */
async function python(script: string, ...directories: string[]) {
  const program = `
import sys, json, glob, duckdb, fastavro, pyarrow.parquet as pq
d = sys.argv[1:]
sql = lambda query: duckdb.sql(query).fetchall()
${script}
print(json.dumps(result, default=str))`;
  return JSON.parse(await runPython(program, directories));
}

describe.skipIf(!programs.python)('other programs read', () => {
  const tenants = ['acme', 'a/b=c%41', 'é ü+', '../..'];
  const events = tenants.map((tenant, id) => ({
    id,
    at: `2026-03-0${id + 1}T10:00:00Z`,
    owner: { tenant },
  }));
  const partitioner = compose(byJsonField('owner.tenant', { name: 'tenant' }), byJsonDate('at'));

  test('each format as a Hive table, with its partition columns', async () => {
    const schema = { id: 'int64', at: 'timestamp', owner: { tenant: 'string' } } as const;
    const compressions = ['snappy', 'zstd', 'gzip', 'none'] as const;
    const encoders = [
      ...[lines(), gzip(lines()), zstd(lines()), envelope(), gzip(envelope()), zstd(envelope())],
      ...compressions.map((compression) => parquet({ schema, compression })),
    ];
    const records = [...events.map((event) => JSON.stringify(event, null, event.id)), 'broken'];
    const tables = await Promise.all(
      encoders.map((encoder) => archive({ encoder, partitioner }, records)),
    );
    const result = await python(
      `
reads = [('id', 'json', 'jsonl*')] * 3 + [('value.id', 'json', 'jsonl*')] * 3 + [('id', 'parquet', 'parquet')] * 4
result = [sql(f"select {id}, tenant, dt from read_{kind}('{table}/**/*.{end}', hive_partitioning = true) order by 1")
  for table, (id, kind, end) in zip(d, reads)]
result.append(sorted([row['id'], row['tenant'], row['dt']] for row in pq.read_table(d[-1]).to_pylist()))`,
      ...tables,
    );
    const rows = events.map(({ id, at, owner }) => [id, owner.tenant, at.slice(0, 10)]);
    expect(result).toEqual(Array(11).fill(rows));
  });

  test('envelopes whose values would trip a strict parser', async () => {
    const values = [
      '{"a":"\\ud83d"}',
      Buffer.from('{"a":"\xff"}', 'latin1'),
      '{"a":"\\ud83d\\ude00"}',
      null,
    ];
    const headers = [{ key: 'h', value: 'x' }];
    const table = await archive(
      { encoder: envelope() },
      values.map((value) => ({ key: 'k', value, headers })),
    );
    const query = `select key, value.a, value_text, value_base64, headers[1].value from read_json('{d[0]}/*.jsonl')`;
    expect(await python(`result = sql(f"${query}")`, table)).toEqual([
      ['k', null, '{"a":"\\ud83d"}', null, 'x'],
      ['k', null, null, 'eyJhIjoi/yJ9', 'x'],
      ['k', '😀', null, null, 'x'],
      ['k', null, null, null, 'x'],
    ]);
  });

  test("Parquet's 64-bit integers, timestamps and decimals exactly", async () => {
    const schema = {
      ...{ id: 'int64', at: 'timestamp', fine: 'timestamp_ns', second: 'timestamp_s', day: 'date' },
      ...{ price: 'decimal(18,2)', rest: 'json' },
    } as const;
    const table = await archive({ encoder: parquet({ schema }) }, [
      `{"id":9223372036854775807,"at":"2026-03-01T12:00:00.123456+01:00","fine":1772368215123456789,
        "second":1772368215.5,"day":"2026-03-01","price":9999999999999999.99,"rest":{"n": 12345678901234567890}}`,
      '{"id":1,"price":0.001}',
      `{"id":-9223372036854775808,"at":"1969-12-31T23:59:59.999Z","fine":"1970-01-01T00:00:01.000000007Z",
        "second":-1,"day":"1969-12-31","price":"-0.5","rest":"x"}`,
    ]);
    const result = await python(
      `
file = glob.glob(d[0] + '/*.parquet')[0]
result = [
  sql(f'''select id::text, epoch_us("at")::text, epoch_ms(second), day, price, rest from '{file}' '''),
  [str(n) for n in pq.read_table(file)['fine'].cast('int64').to_pylist()],
  sql(f"select stats_min_value, stats_max_value from parquet_metadata('{file}') where path_in_schema in ('id', 'price')")]`,
      table,
    );
    expect(result).toEqual([
      [
        [
          '9223372036854775807',
          '1772362800123456',
          1772368215500,
          '2026-03-01',
          '9999999999999999.99',
          '{"n":12345678901234567890}',
        ],
        ['-9223372036854775808', '-1000', -1000, '1969-12-31', '-0.50', '"x"'],
      ],
      ['1772368215123456789', '1000000007'],
      [
        ['-9223372036854775808', '9223372036854775807'],
        ['-0.50', '9999999999999999.99'],
      ],
    ]);
  });

  test('random nested Parquet rows, over many pages and among rejected ones', async () => {
    const schema: ParquetSchema = {
      ...{
        n: 'int64',
        x: 'double',
        on: 'boolean',
        kind: 'string',
        text: 'string',
        grid: [['int32']],
      },
      items: [{ sku: 'string', tags: ['string'], size: { w: 'int32' } }],
      attributes: { '*': ['boolean'] },
      last: 'int32',
    };
    const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 4 });
    const list = <T>(item: fc.Arbitrary<T>) => maybe(fc.array(maybe(item), { maxLength: 3 }));
    const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
    const row = fc.record({
      n: maybe(fc.maxSafeInteger()),
      x: maybe(fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)),
      on: maybe(fc.boolean()),
      kind: maybe(fc.constantFrom('view', 'click', '')),
      grid: list(fc.array(maybe(fc.integer()), { maxLength: 2 })),
      items: list(
        fc.record({
          sku: maybe(text),
          tags: list(text),
          size: maybe(fc.record({ w: maybe(fc.nat()) })),
        }),
      ),
      attributes: maybe(fc.dictionary(fc.constantFrom('a', 'b,"', '}:'), list(fc.boolean()))),
    });
    const samples = fc.sample(row, { seed: 6, numRuns: 500 });
    // Its text repeats at first and then does not, so that the dictionary runs out.
    const rows = Array.from({ length: 42_000 }, (_, i) => ({
      ...samples[i % samples.length],
      text: `t${i < 36_000 ? i % 9 : i}`,
      last: i % 100 === 7 ? 'misfit' : i,
    }));
    const table = await archive(
      { encoder: parquet({ schema }) },
      rows.map((each) => JSON.stringify(each)),
    );
    const [arrow, duck] = await python(
      `
file = glob.glob(d[0] + '/*.parquet')[0]
result = [t.to_pylist(maps_as_pydicts='strict') for t in (pq.read_table(file), duckdb.sql(f"from '{file}'").to_arrow_table())]`,
      table,
    );
    const expected = JSON.stringify(
      rows.filter(({ last }) => last !== 'misfit'),
      sortKeys,
    );
    expect(JSON.stringify(arrow, sortKeys) === expected).toBe(true);
    expect(JSON.stringify(duck, sortKeys) === expected).toBe(true);
  }, 90_000);

  test.each(['deflate', 'none'] as const)('Avro with %s blocks', async (compression) => {
    const record = `{"id":9223372036854775807,"at":"2026-03-01T12:00:00.123456Z","day":"2026-03-01","price":-1.5,
      "kind":"B","tags":{"__proto__":[1,"two",null]},"raw":"\\u00ff","ratio":0.5,"next":{"id":-9007199254740993,
      "at":1,"day":1,"price":"128","kind":"A","tags":{},"raw":"","ratio":1,"count":3}}`;
    const table = await archive(
      { encoder: avro({ schema: ORDER, compression }) },
      Array(3000).fill(record),
    );
    const [count, last] = await python(
      `
rows = list(fastavro.reader(open(glob.glob(d[0] + '/*.avro')[0], 'rb')))
for row in (rows[-1], rows[-1]['next']): row['id'] = str(row['id']); row['raw'] = row['raw'].hex(); row['tags'] = list(row['tags'].items())
result = [len(rows), rows[-1]]`,
      table,
    );
    expect(count).toBe(3000);
    expect(last).toEqual({
      ...{
        id: '9223372036854775807',
        at: '2026-03-01 12:00:00.123456+00:00',
        day: '2026-03-01',
        price: '-1.50',
      },
      ...{ kind: 'B', tags: [['__proto__', [1, 'two', null]]], raw: 'ff', ratio: 0.5, count: 7 },
      next: {
        ...{
          id: '-9007199254740993',
          at: '1970-01-01 00:00:00.000001+00:00',
          day: '1970-01-02',
          price: '128.00',
        },
        ...{ kind: 'A', tags: [], raw: '', ratio: 1, count: 3, next: null },
      },
    });
  });
});

function sortKeys(_: string, value: unknown) {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

const ORDER = {
  type: 'record',
  name: 'Order',
  fields: [
    { name: 'id', type: { type: 'long' } },
    { name: 'at', type: { type: 'long', logicalType: 'timestamp-micros' } },
    { name: 'day', type: { type: 'int', logicalType: 'date' } },
    { name: 'price', type: { type: 'bytes', logicalType: 'decimal', precision: 9, scale: 2 } },
    { name: 'kind', type: { type: 'enum', name: 'Kind', symbols: ['A', 'B'] } },
    {
      name: 'tags',
      type: { type: 'map', values: { type: 'array', items: ['null', 'long', 'string'] } },
    },
    { name: 'raw', type: 'bytes' },
    { name: 'ratio', type: 'float' },
    { name: 'count', type: 'long', default: 7 },
    { name: 'next', type: ['null', 'Order'] },
  ],
};

describe('a value is never coerced', () => {
  const timestamp = { type: 'long', logicalType: 'timestamp-millis' };
  const decimal = { type: 'bytes', logicalType: 'decimal', precision: 4, scale: 2 };
  const struct = { type: 'record', name: 'S', fields: [{ name: 'a', type: 'int' }] };
  const cases: [ParquetType, unknown, fits: string[], misfits: string[]][] = [
    [
      'int32',
      'int',
      ['-2147483648', '1.0', '1e3'],
      ['2147483648', '1.5', '"1"', 'true', '1e999999'],
    ],
    [
      'int64',
      'long',
      ['-9223372036854775808'],
      ['9223372036854775808', '1.00000000000000000001', '9'.repeat(400)],
    ],
    ['double', 'double', ['0.1', '9007199254740992'], ['9007199254740993', '1e999', '"1"']],
    ['string', 'string', ['"\\ud83d\\ude00"'], ['1', '"\\ud83d"', '["a"]']],
    ['boolean', 'boolean', ['false'], ['0', '"true"']],
    [
      'date',
      { type: 'int', logicalType: 'date' },
      ['"2024-02-29"'],
      ['"2026-02-29"', '"2026-03-01T00:00Z"'],
    ],
    [
      'timestamp_ms',
      timestamp,
      ['5', '"2026-03-01T00:00:00.123000Z"'],
      ['5.5', '"5"', '"2026-03-01T00:00:00.1234"'],
    ],
    ['decimal(4,2)', decimal, ['99.990', '"1e1"'], ['100', '0.001', '"1,5"']],
    [['int32'], { type: 'array', items: 'int' }, ['[ ]', '[ 1 , 2 ]'], ['1', '[1,"2"]', '{}']],
    [{ a: 'int32' }, struct, ['{"a":"x","a":1}'], ['[]', '{"a":1,"b":2}', '{"a":[1]}']],
  ];

  test.each(cases)('to %j', async (parquetType, avroType, fits, misfits) => {
    const schema = { type: 'record', name: 'R', fields: [{ name: 'v', type: avroType }] };
    const records = [...misfits, ...fits].map((value) => `{"v":${value}}`);
    for (const encoder of [parquet({ schema: { v: parquetType } }), avro({ schema })]) {
      const { rejects, body } = await encode(encoder, records);
      expect(rejects.map(([offset]) => offset)).toEqual([...misfits.keys()]);
      expect(body).toEqual((await encode(encoder, records.slice(misfits.length))).body);
    }
  });

  test('and the reason names the field, not the data', async () => {
    const records = [
      null,
      'x',
      '[]',
      '{"a":{"b":["secret"]}}',
      '{"secret":1}',
      Buffer.from('"\xff"', 'latin1'),
    ];
    const { rejects } = await encode(parquet({ schema: { a: { b: ['int32'] } } }), records);
    expect(rejects.map(([, reason]) => reason)).toEqual([
      'it is a tombstone',
      'its value is not JSON',
      'the value is not an object',
      'a.b[] does not fit the type int32',
      "the value has a field that the schema lacks, and extraFields is not 'drop'",
      'its value is not JSON in UTF-8',
    ]);
  });

  test('though extra fields are dropped on request', async () => {
    const extraFields = 'drop';
    for (const encoder of [
      parquet({ schema: { a: 'int32' }, extraFields }),
      avro({ schema: struct, extraFields }),
    ]) {
      expect(await encode(encoder, ['{"b":{},"a":1}'])).toEqual(await encode(encoder, ['{"a":1}']));
    }
  });

  test('nor does depth exhaust the stack', async () => {
    const schema = { type: 'record', name: 'N', fields: [{ name: 'n', type: ['null', 'N'] }] };
    const { rejects } = await encode(avro({ schema }), [
      `${'{"n":'.repeat(20_000)}null${'}'.repeat(20_000)}`,
    ]);
    expect(rejects).toEqual([[0, 'the value nests deeper than 64']]);
  });
});

test('a bad schema fails before anything is read', async () => {
  expect(() => parquet({ schema: { a: { b: 'long' as never } } })).toThrow(
    /a\.b has the type "long"/,
  );
  expect(() => parquet({ schema: {} })).toThrow(/object of fields/);
  const store = new FileStore({ directory: root });
  const sink = new ObjectStorageSink({ store, encoder: avro({ schema: { type: 'record' } }) });
  await expect(sink.open()).rejects.toMatchObject({ code: 'INVALID_SCHEMA' });
});

test('a value that would make readers refuse the whole file is rejected', async () => {
  const offsetsRejected = async (...input: Parameters<typeof encode>) =>
    (await encode(...input)).rejects.map(([offset]) => offset);
  const json = parquet({ schema: { any: 'json' } });
  const emoji = ['{"any":["\\ud83d\\ude00"]}', '{"any":["\\ud83d"]}'];
  expect(await offsetsRejected(json, emoji)).toEqual([1]);

  const fields = [
    { name: 'id', type: ['null', { type: 'string', logicalType: 'uuid' }] },
    { name: 'at', type: ['null', { type: 'int', logicalType: 'time-millis' }] },
  ];
  const values = [
    '{"id":"123e4567-e89b-12d3-a456-426614174000","at":86399999}',
    '{"id":"abc"}',
    '{"at":86400000}',
  ];
  const typed = avro({ schema: { type: 'record', name: 'Visit', fields } });
  expect(await offsetsRejected(typed, values)).toEqual([1, 2]);
});
