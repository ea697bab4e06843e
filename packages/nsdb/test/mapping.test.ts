import { BitMapping } from '@millrace/nsdb';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf, range } from './support/write.js';

const PLACE = { db: 'home', namespace: 'attic' };
const NOW = 1_800_000_000_000;

function bits(columns, clauses, record, options = {}) {
  const kcql = `INSERT INTO heat SELECT ${columns} FROM in ${clauses}`;
  return BitMapping.fromKcql(kcql, { ...PLACE, ...options }).bits('in', record, NOW);
}
const bit = (...args) => bits(...args)[0];

describe('columns', () => {
  test('become the value, dimensions and tags', () => {
    const record = { c: 21.5, room: 'lab', geo: { city: 'Łódź' }, gone: null };
    expect(
      bits(
        'c AS value, c AS raw, room, geo.city, gone, lost',
        'WITHTAG (room, env = prod)',
        record,
      ),
    ).toEqual([
      {
        ...PLACE,
        metric: 'heat',
        timestamp: NOW,
        value: 21.5,
        dimensions: { raw: 21.5, 'geo.city': 'Łódź' },
        tags: { env: 'prod', room: 'lab' },
      },
    ]);
  });

  test('may give the db and namespace, and then the options are no fallback', () => {
    const columns = 'value, d AS db, n AS namespace';
    expect(bit(columns, '', { value: 1, d: 'acme', n: 7 })).toMatchObject({
      db: 'acme',
      namespace: '7',
      dimensions: {},
    });
    expect(errorOf(() => bit(columns, '', { value: 1, n: 'x' })).code).toBe('BAD_ADDRESS');
  });

  test('each statement of a topic makes a bit, and other topics and tombstones none', () => {
    const mapping = BitMapping.fromKcql(
      'INSERT INTO a SELECT x AS value FROM in; INSERT INTO b SELECT y FROM in',
      { ...PLACE, defaultValue: '2.5' },
    );
    expect(mapping.bits('in', { x: 1, y: 3 })).toMatchObject([
      { metric: 'a', value: 1 },
      { metric: 'b', value: 2.5 },
    ]);
    expect(mapping.bits('other', { x: 1 })).toEqual([]);
    expect(mapping.bits('in', null)).toEqual([]);
  });

  test.each([
    ['{"v":', 'BAD_JSON'],
    ['[1]', 'BAD_JSON'],
    ['{"v":null}', 'MISSING_VALUE'],
    ['{"v":"1"}', 'BAD_VALUE'],
    ['{"v":18446744073709551615}', 'BAD_VALUE'],
    ['{"v":1e999}', 'BAD_FIELD'],
    ['{"v":1,"d":[1]}', 'BAD_FIELD'],
    ['{"v":1,"d":true}', 'BAD_FIELD'],
  ])('%s is %s', (record, code) => {
    expect(errorOf(() => bit('v AS value, d', '', record, { defaultValue: 9 })).code).toBe(code);
  });

  test('declared types convert, or refuse what they would alter', () => {
    const types = 'WITHTYPE (value = DECIMAL, id = LONG, ok = BOOLEAN, xs = STRING)';
    expect(
      bit(
        'value, id, ok, xs',
        types,
        '{"value":" 1.5","id":"9007199254740993","ok":true,"xs":[1, 2]}',
      ),
    ).toMatchObject({
      value: 1.5,
      dimensions: { id: 9007199254740993n, ok: true, xs: '[1, 2]' },
    });
    expect(bit('value', '', '{"value":2.50e1}', { types: { value: 'long' } }).value).toBe(25);
    expect(() => bit('value', '', { value: 2.5 }, { types: { value: 'long' } })).toThrow(
      'does not fit',
    );
  });

  test('any 64-bit integer and any double comes through unchanged', () => {
    const long = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n });
    const double = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).filter((it) => it !== 0);
    fc.assert(
      fc.property(long, double, (value, d) => {
        const made = bit('value, d', '', `{"value":${value},"d":${d}}`);
        expect([BigInt(made.value), made.dimensions.d]).toEqual([value, d]);
      }),
      { seed: 6 },
    );
  });
});

describe('the star', () => {
  test('takes all that is not named or ignored, at any depth', () => {
    const record =
      '{"v":1,"at":5,"a":{"b":{"c":2},"skip":3},"ok":false,"xs":[1],"secret":{"k":1},"__proto__":"p"}';
    const made = bit(
      '*, v AS value',
      'IGNORE a.skip, secret WITHTIMESTAMP at WITHTAG (a.b.c)',
      record,
    );
    expect(Object.entries(made.dimensions)).toEqual([
      ['ok', false],
      ['xs', '[1]'],
      ['__proto__', 'p'],
    ]);
    expect(made.tags).toEqual({ 'a.b.c': 2 });
  });

  test('alone takes the field named value as the value', () => {
    expect(bit('*', '', { value: 3, x: 'y' })).toMatchObject({ value: 3, dimensions: { x: 'y' } });
  });

  test('refuses two fields with one name, and deep nesting', () => {
    expect(() => bit('*', '', { value: 1, 'a.b': 1, a: { b: 2 } })).toThrow(
      'Two fields are named a.b',
    );
    expect(() => bit('*', '', `{"value":1,"a":${'{"a":'.repeat(40)}1${'}'.repeat(41)}`)).toThrow(
      'nests',
    );
  });

  test('stays right when keys never repeat', () => {
    const mapping = BitMapping.fromKcql('INSERT INTO m SELECT * FROM in', PLACE);
    for (const round of range(30)) {
      const fields = Object.fromEntries(range(1000).map((i) => [`k${round}_${i}`, i]));
      expect(mapping.bits('in', { value: 1, ...fields })[0].dimensions).toEqual(fields);
    }
  });

  test('IGNORE also drops a named column', () => {
    expect(bit('value, a, b', 'IGNORE b', { value: 1, a: 1, b: 2 }).dimensions).toEqual({ a: 1 });
  });
});

describe('WHERE', () => {
  const record = '{"value":5,"kind":"a\\"b","ok":true,"id":9007199254740993,"none":null}';
  test.each([
    ["value >= 5 AND kind = 'a\"b'", 1],
    ['value <> 5 OR ok = TRUE AND value < 5', 0],
    ['value = 5 OR ok = FALSE AND value < 5', 1],
    ['value IN (4, 5.0) AND value NOT IN (6)', 1],
    ['id = 9007199254740992', 0],
    ['id > 9007199254740992', 1],
    ['none IS NULL AND lost IS NULL AND ok IS NOT NULL', 1],
    ['none != 1', 0],
    ['NOT (none = 1)', 0],
    ['NOT (none = 1 AND value = 6)', 1],
  ])('%s', (condition, count) => {
    expect(bits('value', `WHERE ${condition}`, record)).toHaveLength(count);
  });

  test('refuses to compare unlike types, rather than drop the record', () => {
    expect(() => bits('value', 'WHERE kind = 5', record)).toThrow('compares kind with a number');
  });
});

describe('timestamps', () => {
  test.each([
    ['', '1700000000123'],
    ['TIMESTAMPUNIT = SECONDS', '1700000000.123'],
    ['TIMESTAMPUNIT = MICROSECONDS', '1700000000123999'],
    ['TIMESTAMPUNIT = NANOSECONDS', '"1700000000123999999"'],
    ['TIMESTAMPUNIT = ISO8601', '"2023-11-14T23:13:20.123+01:00"'],
  ])('%s reads %s', (unit, text) => {
    const record = `{"value":1,"meta":{"at":${text}}}`;
    expect(bit('value', `WITHTIMESTAMP meta.at ${unit}`, record).timestamp).toBe(1_700_000_000_123);
  });

  test.each([
    ['', 'null', 'missing or null'],
    ['', '"2023-11-14T22:13:20Z"', 'add TIMESTAMPUNIT = ISO8601'],
    ['', '"20231114"', 'Set its unit'],
    ['', '1700000000123999999', 'Set its unit'],
    ['TIMESTAMPUNIT = ISO8601', '"14/11/2023"', 'not ISO 8601'],
  ])('%s refuses %s', (unit, text, message) => {
    expect(() => bit('value', `WITHTIMESTAMP at ${unit}`, `{"value":1,"at":${text}}`)).toThrow(
      message,
    );
  });
});

describe("Connect's envelope", () => {
  const logical = (name, type, scale?) => ({
    type,
    name: `org.apache.kafka.connect.data.${name}`,
    parameters: { scale },
  });
  const envelope = (schema, json) => {
    const fields = [
      { field: 'value', type: 'int8' },
      { field: 'n', type: 'struct', fields: [{ field: 'x', ...schema }] },
    ];
    return `{"schema":${JSON.stringify({ type: 'struct', fields })},"payload":{"value":1,"n":{${json && `"x":${json}`}}}}`;
  };

  test.each([
    [{ type: 'int64' }, '-9223372036854775807', -9223372036854775807n],
    [{ type: 'float' }, '0.3', Math.fround(0.3)],
    [{ type: 'bytes' }, '"w6k="', 'é'],
    [logical('Decimal', 'bytes', '2'), '"/wY="', -2.5],
    [logical('Decimal', 'bytes', '0'), '"IAAAAAAAAQ=="', 9007199254740993n],
    [logical('Decimal', 'bytes', '1'), '12.5', 12.5],
    [logical('Date', 'int32'), '2', 172_800_000],
    [logical('Time', 'int32'), '61000', 61_000],
    [{ type: 'string', default: 'none' }, 'null', 'none'],
    [{ type: 'int32', default: 4 }, '', 4],
  ])('%j reads %s', (schema, json, expected) => {
    for (const columns of ['value, n.x', '*']) {
      expect(bit(columns, '', envelope(schema, json)).dimensions).toEqual({ 'n.x': expected });
    }
  });

  test('a logical time needs no unit', () => {
    const record = envelope(logical('Timestamp', 'int64'), '5000');
    expect(bit('value', 'WITHTIMESTAMP n.x', record, { timestampUnit: 'seconds' }).timestamp).toBe(
      5000,
    );
  });

  test('a field that breaks its schema is refused', () => {
    expect(() => bit('*', '', envelope({ type: 'int32' }, '1.5'))).toThrow('does not match');
  });

  test('may have no schema or no payload, and is not confused with a plain record', () => {
    expect(bit('value', '', { schema: null, payload: { value: 2 } }).value).toBe(2);
    expect(bits('value', '', { schema: null, payload: null })).toEqual([]);
    expect(bit('payload.value AS value', '', { schema: 'v2', payload: { value: 3 } }).value).toBe(
      3,
    );
  });
});

describe('the mapping keys', () => {
  test('take spaces, dotted topics and nested fields, and the first entry wins', () => {
    const keys = {
      metrics: 'eu.other, eu.in.heat, eu.in.late',
      values: 'eu.v, eu.in.m.c, eu.in.u',
      timestamps: 'eu.in.at,eu.in.u',
      tags: ' eu.in.room ',
    };
    expect(
      BitMapping.fromKeys(keys, PLACE).bits('eu.in', { m: { c: 2 }, at: 9, u: 1, room: 'lab' }),
    ).toEqual([
      {
        ...PLACE,
        metric: 'heat',
        timestamp: 9,
        value: 2,
        dimensions: { u: 1 },
        tags: { room: 'lab' },
      },
    ]);
  });

  test.each([
    [{ metrics: 'in' }, 'INVALID_MAPPING'],
    [{ metrics: 'a.b:c.d' }, 'INVALID_MAPPING'],
    [{ metrics: 'in.m', values: 'out.v' }, 'MAPPING_WITHOUT_METRIC'],
    [{ metrics: 'in.m' }, 'MAPPING_WITHOUT_VALUE'],
  ])('%j is %s', (keys, code) => {
    expect(errorOf(() => BitMapping.fromKeys(keys, PLACE)).code).toBe(code);
  });
});

describe('a function', () => {
  test('gets the message, with every digit of its integers', () => {
    const mapping = BitMapping.fromFunction(
      ({ topic, value }) =>
        value.ids.map((id) => ({
          metric: topic,
          value: id,
          tags: { note: value.note, gone: null },
        })),
      PLACE,
    );
    expect(
      mapping.bits('in', '{"ids":[1,9007199254740993],"note":"9007199254740993"}', NOW),
    ).toEqual(
      [1, 9007199254740993n].map((value) => ({
        ...PLACE,
        metric: 'in',
        timestamp: NOW,
        value,
        dimensions: {},
        tags: { note: '9007199254740993' },
      })),
    );
  });

  test('may read another format, and give a date', () => {
    const mapping = BitMapping.fromFunction(
      ({ value }) => ({ metric: 'm', value, timestamp: new Date(7) }),
      { ...PLACE, parse: (bytes) => bytes[0] },
    );
    expect(mapping.bits('in', Buffer.of(200))).toMatchObject([{ value: 200, timestamp: 7 }]);
  });

  test.each([
    [({ value }) => value.no.such, 'MAPPING_FUNCTION_FAILED'],
    [async () => ({ metric: 'm', value: 1 }), 'INVALID_MAPPING'],
    [() => ({ metric: 'm', value: NaN }), 'BAD_FIELD'],
    [() => ({ metric: 'm', value: undefined }), 'MISSING_VALUE'],
    [() => ({ metric: 'm', value: 1, timestamp: undefined }), 'BAD_TIMESTAMP'],
  ])('fault %# is named', (toBits, code) => {
    expect(errorOf(() => BitMapping.fromFunction(toBits, PLACE).bits('in', {})).code).toBe(code);
  });
});

test.each([
  ['value', '', { db: undefined }, /has no db\. Set db \(nsdb\.db/],
  ['value', '', { db: '', namespace: '' }, /has no db and no namespace/],
  ['x', '', {}, /has no value/],
  ['x', '', { defaultValue: '1,5' }, /default value must be a number/],
  ['v AS value', 'WITHTYPE (v = LONG)', {}, /gives a type to v/],
])('an incomplete mapping is refused at the start (%#)', (columns, clauses, options, message) => {
  expect(() => bits(columns, clauses, null, options)).toThrow(message);
});
