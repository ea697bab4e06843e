import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuery } from '../src/language/parse-query.js';
import { query as anyQuery } from './support/arbitraries.js';

const parse = (query) => JSON.stringify(parseQuery(query, undefined, 10_000));
const nest = (depth) => (depth === 0 ? {} : { bool: { must: nest(depth - 1) } });

test.each([
  [null, 'Invalid query: expected an object, but found null'],
  [{}, 'at type: expected one of count, search, group, but found nothing'],
  [{ type: 'count', mach: {} }, 'at mach: unknown key. Did you mean "match"?'],
  [{ type: 'count', sort: [] }, 'at sort: unknown key'],
  [{ type: 'count', match: { a: [1] } }, 'at match.a: expected text, a number or a boolean'],
  [
    { type: 'count', term: { id: 2 ** 60 } },
    'at term.id: a number this large may have lost digits',
  ],
  [{ type: 'count', term: { tenant: undefined } }, 'at term.tenant: expected text'],
  [
    { type: 'count', bool: { should: [{}, { range: { n: { from: 1 } } }] } },
    'at bool.should[1].range.n.from',
  ],
  [{ type: 'count', range: { at: { gte: 'now-1h' } } }, 'at range.at.gte: expected a time'],
  [{ type: 'count', range: { at: { gte: '2026-02-30' } } }, 'at range.at.gte: expected a time'],
  [{ type: 'count', range: { n: { gte: 1, lt: 'z' } } }, 'at range.n.lt: expected a number'],
  [{ type: 'count', time_range: { from: 2, to: 1 } }, 'at time_range: from is later than to'],
  [{ type: 'count', time_range: { from: '20260101' } }, 'at time_range.from: expected a time'],
  [{ type: 'count', ...nest(30) }, 'bool is nested more than 20 deep'],
  [{ type: 'count', aggs: { x: { median: {} } } }, 'at aggs.x.median: unknown key'],
  [
    { type: 'search', sort: [{ a: { order: 'desc|asc' } }] },
    'at sort[0].a.order: expected one of asc, desc',
  ],
  [
    { type: 'search', limit: 3, sort: { a: { limit: 4 } } },
    'at sort.a.limit: the query already has the limit 3',
  ],
  [{ type: 'search', limit: 10_001 }, 'above the 10000 results that maxResults allows'],
  [{ type: 'group' }, 'at group_by: expected { "field": ... }'],
  [{ type: 'group', group_by: 'count' }, 'already has a "count"'],
  [{ type: 'group', group_by: 'a', sort: 'b' }, 'at sort: groups sort by count, a'],
  [
    { type: 'group', group_by: { field: 'a', interval: '1M' } },
    'at group_by.interval: expected a length',
  ],
  [
    { type: 'group', group_by: { field: 'a', interval: 'day', time_zone: 'Mars' } },
    'at group_by.time_zone',
  ],
])('names the place of a mistake in %j', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test.each([
  [
    { type: 'count', match: { a: 'X', b: 5 } },
    {
      query: {
        bool: {
          must: { match: { b: '5' } },
          filter: [{ term: { a: { value: 'x', case_insensitive: true } } }],
        },
      },
      type: 'COUNT',
    },
  ],
  [
    { type: 'count', terms: { a: [1, 1] } },
    { type: 'count', bool: { should: { term: { a: 1 } } }, match_all: {} },
  ],
  [
    { type: 'search', sort: [{ a: { order: 'DESC', limit: '10' } }] },
    { type: 'search', sort: { a: 'desc' } },
  ],
  [
    { type: 'group', group_by: 'a' },
    { type: 'group', group_by: [{ field: 'a', as: 'a' }] },
  ],
  [
    {
      type: 'count',
      time_range: { from: '1970-01-01T01:00:01+01:00' },
      range: { n: { lt: '9', gt: 1 } },
    },
    { type: 'count', range: { n: { gt: 1, lt: 9 } }, time_range: { from: new Date(1000) } },
  ],
])('two spellings of %j are one query', (first, second) => {
  expect(parse(second)).toBe(parse(first));
});

test.each(['03/01/2026', '3.1.2026', '2026/01/03', '3 January 2026', 'Jan 3, 2026'])(
  'the bound %s is compared as text only on request',
  (gte) => {
    expect(() => parse({ type: 'count', range: { at: { gte } } })).toThrow('expected a time');
    expect(parse({ type: 'count', range: { at: { gte, as: 'text' } } })).toContain('textWithin');
  },
);

test('queries that differ stay apart', () => {
  const terms = ['Aa', 'BB', 5, '5', true, 'true'].map((a) =>
    parse({ type: 'count', term: { a } }),
  );
  expect(new Set(terms).size).toBe(6);
});

test('a query with any part replaced is accepted or clearly refused', () => {
  fc.assert(
    fc.property(anyQuery, fc.nat(), fc.jsonValue({ maxDepth: 2 }), (query, roll, junk) => {
      const place = roll % (JSON.stringify(query).split(':').length + 1);
      let seen = 0;
      const damaged = JSON.parse(JSON.stringify(query), (_key, value) =>
        seen++ === place ? junk : value,
      );
      try {
        parse(damaged);
      } catch (error) {
        expect(['INVALID_QUERY', 'TOO_MANY_RESULTS']).toContain(error.code);
      }
    }),
    { seed: 6, numRuns: 2000 },
  );
});
