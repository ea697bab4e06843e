import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addExactly, roundSum } from '../src/state/exact-sum.js';
import { TimeBuckets } from '../src/state/time-buckets.js';
import { numbered, setUp, TOPIC } from './support/setup.js';

const ask = (values, query) => setUp(values).engine.run(TOPIC, query);

describe("Kappa's queries", () => {
  const posts = [
    { user: '@Ann', likes: 10, at: '2026-01-02T00:00:00Z' },
    { user: '@bob', likes: 9, at: '2026-01-02T01:00:00+05:00' },
    { user: '@ann', likes: '100', at: '2026-01-03' },
    { user: '@bob' },
  ];

  test('count ignores case', async () => {
    expect(await ask(posts, { type: 'count', match: { user: '@ANN' } })).toEqual({ count: 2 });
    expect(await ask([], { type: 'count' })).toEqual({ count: 0 });
  });

  test('search orders numbers and dates by their meaning', async () => {
    const sorted = (field) =>
      ask(posts, {
        type: 'search',
        sort: [{ [field]: { order: 'desc', limit: 3 } }],
        _source: ['likes'],
      });
    expect(await sorted('likes')).toEqual([{ likes: '100' }, { likes: 10 }, { likes: 9 }]);
    expect(await sorted('at')).toEqual([{ likes: '100' }, { likes: 10 }, { likes: 9 }]);
  });

  test('group counts each value', async () => {
    const query = {
      type: 'group',
      group_by: { field: 'user' },
      sort: [{ count: { order: 'desc', limit: 2 } }],
    };
    expect(await ask(posts, query)).toEqual([
      { user: '@bob', count: 2 },
      { user: '@Ann', count: 1 },
    ]);
  });
});

test('times are ordered below a millisecond too', async () => {
  const times = ['00.00009Z', '00.0001Z', '00.000100001Z', '00.001Z'].map((end) => ({
    at: `2026-01-01T00:00:${end}`,
  }));
  expect(await ask(times.toReversed(), { type: 'search', sort: 'at' })).toEqual(times);
});

test('_source keeps nested fields, through arrays', async () => {
  const order = {
    id: 1,
    user: { name: 'a', card: 'x' },
    items: [{ sku: 1, n: 2 }, { n: 3 }],
    'a.b': null,
  };
  expect(
    await ask([order], { type: 'search', _source: ['user.name', 'items.sku', 'a.b', 'nope'] }),
  ).toEqual([{ user: { name: 'a' }, items: [{ sku: 1 }], 'a.b': null }]);
});

test('term and prefix can ignore case', async () => {
  const values = [{ a: 'Straße' }, { a: 'STRAßE' }, { a: 'strand' }];
  const operand = (value) => ({ a: { value, case_insensitive: true } });
  expect(await ask(values, { type: 'count', query: { term: operand('straße') } })).toEqual({
    count: 2,
  });
  expect(await ask(values, { type: 'count', prefix: operand('STRA') })).toEqual({ count: 3 });
});

test('64-bit integers keep every digit', async () => {
  const { engine, transport } = setUp();
  const [low, high] = ['9007199254740992', '9007199254740993'];
  transport.produce(TOPIC, [`{"id":${low}}`, `{"id":${high},"s":"x ${high}"}`, `{"id":[${high}]}`]);
  expect(await engine.run(TOPIC, { type: 'group', group_by: 'id' })).toEqual([
    { id: high, count: 2 },
    { id: low, count: 1 },
  ]);
  const query = { type: 'search', term: { id: high }, exists: { field: 's' } };
  expect(await engine.run(TOPIC, query)).toEqual([{ id: high, s: `x ${high}` }]);
});

test('a record nested too deeply counts as not JSON', async () => {
  const { engine, transport } = setUp([{ a: [[1]] }]);
  transport.produce(TOPIC, [`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`]);
  expect(await engine.run(TOPIC, { type: 'search', sort: 'a', _source: 'a' })).toEqual([
    { a: [[1]] },
  ]);
});

test('__proto__ is a name like any other', async () => {
  const { engine, transport } = setUp([{}]);
  transport.produce(TOPIC, ['{"__proto__":"x"}']);
  const rows = await engine.run(TOPIC, { type: 'group', group_by: '__proto__' });
  expect(JSON.stringify(rows)).toBe('[{"__proto__":"x","count":1}]');
});

test('large distinct counts and percentiles are within their stated errors', async () => {
  const aggs = {
    users: { cardinality: { field: 'user' } },
    numbers: { cardinality: { field: 'n' } },
    exact: { cardinality: { field: 'user', precision_threshold: 100_000 } },
    spread: { percentiles: { field: 'n', percents: [10, 99.9] } },
  };
  const row = await ask(
    numbered(60_001, (n) => ({ n, user: `user-${n % 40_000}` })),
    { type: 'count', aggs },
  );
  expect(row.exact).toBe(40_000);
  expect(Math.abs(row.users / 40_000 - 1)).toBeLessThan(0.025);
  expect(Math.abs(row.numbers / 60_001 - 1)).toBeLessThan(0.025);
  expect(Math.abs(row.spread[10] / 6000 - 1)).toBeLessThan(0.002);
  expect(Math.abs(row.spread[99.9] / 59_940 - 1)).toBeLessThan(0.002);
});

test('a sum is the double nearest to the exact one', () => {
  const term = fc.tuple(fc.integer(), fc.nat(120)).map(([digits, shift]) => digits * 2 ** shift);
  const nearTies = fc.constantFrom(2 ** 60, 2 ** 7, -(2 ** 7), 2 ** 8, 1, -1);
  fc.assert(
    fc.property(fc.oneof(fc.array(term), fc.array(nearTies)), (terms) => {
      const partials = [];
      for (const one of terms) addExactly(partials, one);
      expect(roundSum(partials)).toBe(Number(terms.reduce((sum, one) => sum + BigInt(one), 0n)));
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test('a sum survives terms that would overflow on the way', async () => {
  const values = [1e308, 1e308, 1e308, -1e308, -1e308, -1e308, 5].map((n) => ({ n }));
  expect(await ask(values, { type: 'count', aggs: { sum: { sum: { field: 'n' } } } })).toEqual({
    count: 7,
    sum: 5,
  });
});

describe('time buckets', () => {
  test.each([
    ['15m', 'UTC', '2026-03-04T10:29:59Z', '2026-03-04T10:15:00.000Z'],
    ['week', 'UTC', '2026-03-08T23:00:00Z', '2026-03-02T00:00:00.000Z'],
    ['quarter', 'UTC', '2026-05-31T10:00:00Z', '2026-04-01T00:00:00.000Z'],
    ['month', 'Europe/Berlin', '2026-03-31T21:00:00Z', '2026-02-28T23:00:00.000Z'],
    ['year', 'America/New_York', '2026-01-01T03:00:00Z', '2025-01-01T05:00:00.000Z'],
    ['hour', 'Asia/Kathmandu', '2026-01-01T00:10:00Z', '2025-12-31T23:15:00.000Z'],
    ['hour', 'Europe/Berlin', '2026-10-25T01:30:00Z', '2026-10-25T01:00:00.000Z'],
    ['day', 'Europe/Berlin', '2026-10-25T22:30:00Z', '2026-10-24T22:00:00.000Z'],
    ['day', 'America/Santiago', '2026-09-06T12:00:00Z', '2026-09-06T04:00:00.000Z'],
  ])('%s in %s', async (interval, time_zone, at, start) => {
    const query = { type: 'group', group_by: { field: 'at', interval, time_zone } };
    expect(await ask([{ at }, { at: Date.parse(at) }, { at: 'soon' }], query)).toEqual([
      { at: start, count: 2 },
    ]);
  });

  test("a day's bucket starts at the first moment with its date", () => {
    const zone = fc.constantFrom(
      'Europe/Berlin',
      'America/Santiago',
      'Australia/Lord_Howe',
      'America/Havana',
    );
    fc.assert(
      fc.property(zone, fc.nat(365), (timeZone, day) => {
        const time = Date.UTC(2026, 0, day, day % 24);
        const start = Date.parse(new TimeBuckets({ ms: 86_400_000 }, timeZone).labelOf(time));
        const { format } = new Intl.DateTimeFormat('en-US', { timeZone });
        expect([format(start) === format(time), format(start - 1) === format(time)]).toEqual([
          true,
          false,
        ]);
      }),
      { seed: 5, numRuns: 1500 },
    );
  });
});
