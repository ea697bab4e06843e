import fc from 'fast-check';

const DATES = [
  '2026-03-01T10:00:00Z',
  '2026-03-01T11:30:00+02:00',
  '2026-03-02',
  '2025-12-31T23:59:59.999Z',
];
const TEXTS = ['x', 'X', 'xy', 'Y', '', 'é"\n', '__proto__'];
// Quarters, so that the reference's plain sums are exact too.
const number = fc.integer({ min: -8, max: 12 }).map((quarters) => quarters / 4);
const scalar = fc.oneof(
  number,
  fc.constantFrom(...TEXTS),
  fc.constantFrom(...DATES, '1', '2.5', '-10', 'true', true, false),
);
const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });

const objectOf = (member) =>
  fc.record(
    { a: member, b: member, c: member, 'a.b': member, 'b.c': member },
    { requiredKeys: [] },
  );
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: scalar, weight: 5 },
    fc.constant(null),
    few(tie('value')),
    { arbitrary: objectOf(tie('value')), weight: 2 },
  ),
}));

export const record = fc.record({
  partition: fc.nat(2),
  timestamp: fc.integer({ min: 1000, max: 1020 }),
  key: fc.option(fc.constantFrom(...TEXTS)),
  headers: few(fc.record({ key: fc.constantFrom('h', 'i'), value: fc.constantFrom(...TEXTS) })),
  value: fc.oneof(
    { arbitrary: objectOf(value).map((object) => JSON.stringify(object)), weight: 12 },
    fc.constantFrom(null, '', '{"a":', 'plain', '7', ' {"a": 1, "a": "x"}\n'),
  ),
});

const field = fc.constantFrom(
  'a',
  'a',
  'b',
  'c',
  'a.b',
  'a.a',
  'b.c',
  'a.b.c',
  '$key',
  '$headers.h',
  '$partition',
);
const on = (operand) => fc.tuple(field, operand).map(([name, given]) => ({ [name]: given }));
const boundsOf = (bound) =>
  fc.dictionary(fc.constantFrom('gt', 'gte', 'lt', 'lte'), bound, { minKeys: 1, maxKeys: 2 });

const { conditions } = fc.letrec((tie) => ({
  conditions: fc.oneof(
    { maxDepth: 2 },
    fc.constant({}),
    fc.record({ match: on(scalar) }),
    fc.record({ term: on(scalar) }),
    fc.record({ terms: on(fc.array(scalar)) }),
    fc.record(
      { prefix: on(fc.constantFrom('x', '', '2', 't')), exists: fc.record({ field }) },
      { requiredKeys: [] },
    ),
    fc.record({
      range: on(
        fc.oneof(...[number, fc.constantFrom(...DATES), fc.constantFrom(...TEXTS)].map(boundsOf)),
      ),
    }),
    {
      weight: 2,
      arbitrary: fc.record({
        bool: fc.oneof(
          fc.record(
            {
              must: tie('conditions'),
              filter: few(tie('conditions')),
              should: few(tie('conditions')),
              must_not: tie('conditions'),
            },
            { requiredKeys: [] },
          ),
          fc.record({ should: few(tie('conditions'), 2), minimum_should_match: fc.nat(2) }),
        ),
      }),
    },
  ),
}));

const aggregation = fc
  .tuple(fc.constantFrom('sum', 'avg', 'min', 'max', 'cardinality', 'percentiles'), field)
  .map(([kind, name]) => ({
    [kind]: kind === 'percentiles' ? { field: name, percents: [50] } : { field: name },
  }));
const aggs = fc.record({ first: fc.record({ max: fc.record({ field }) }), second: aggregation });
const sortBy = (name) =>
  few(
    fc.tuple(name, fc.constantFrom('asc', 'desc')).map(([by, order]) => ({ [by]: order })),
    1,
  );
const groupBy = few(
  fc.record({ field, missing: scalar, interval: fc.constant('day') }, { requiredKeys: ['field'] }),
  1,
).map((keys) => keys.map((key, i) => ({ ...key, as: `key${i}` })));
const limit = fc.nat(12);

const shape = fc.oneof(
  fc.record({ type: fc.constant('count'), aggs }, { requiredKeys: ['type'] }),
  fc.record(
    { type: fc.constant('search'), sort: sortBy(field), limit },
    { requiredKeys: ['type'] },
  ),
  fc.record(
    { type: fc.constant('group'), group_by: groupBy, limit },
    { requiredKeys: ['type', 'group_by'] },
  ),
  fc.record({
    type: fc.constant('group'),
    group_by: groupBy,
    aggs,
    sort: sortBy(fc.constantFrom('count', 'key0', 'first')),
  }),
);
const timeRange = fc.record(
  { from: fc.integer({ min: 1000, max: 1008 }), to: fc.integer({ min: 1010, max: 1021 }) },
  { requiredKeys: [] },
);

export const query = fc
  .tuple(shape, conditions, fc.oneof(fc.constant({}), fc.record({ time_range: timeRange })))
  .map((parts) => Object.assign({}, ...parts));
