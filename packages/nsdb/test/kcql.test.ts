import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseKcql } from '../src/kcql/parse-kcql.js';
import { emptyStatement, FIELD_TYPES, TIMESTAMP_UNITS } from '../src/kcql/statement.js';
import { errorOf } from './support/write.js';

const HEAD = 'INSERT INTO m SELECT v AS value FROM t';

test('reads every clause, in any order and case, around comments', () => {
  const statements = parseKcql(`-- Temperatures; in Celsius
    Upsert Into temp select *, geo.city AS town, \`a b\`."c""d" from eu.plant-1 /* any order */
    withTag(town, env=prod, note='it''s; ok') WithType (town = string) ignore x.y, z
    TIMESTAMPUNIT=Seconds WITHTIMESTAMP meta.at where n is not null;;`);
  expect(statements).toEqual([
    {
      metric: 'temp',
      topic: 'eu.plant-1',
      star: true,
      columns: [
        { path: ['geo', 'city'], name: 'town' },
        { path: ['a b', 'c"d'], name: 'a b.c"d' },
      ],
      ignored: [['x', 'y'], ['z']],
      where: { kind: 'not', operand: { kind: 'null', path: ['n'] } },
      timestamp: ['meta', 'at'],
      timestampUnit: 'seconds',
      tags: ['town'],
      constantTags: new Map([
        ['env', 'prod'],
        ['note', "it's; ok"],
      ]),
      types: new Map([['town', 'string']]),
    },
  ]);
});

test.each([
  ['sys_time()', 'now'],
  ['NOW', 'now'],
  ['current_time ( )', 'now'],
  ['`now`', ['now']],
  ['nowhere', ['nowhere']],
  ['now.utc', ['now', 'utc']],
])('WITHTIMESTAMP %s', (text, timestamp) => {
  expect(parseKcql(`${HEAD} WITHTIMESTAMP ${text}`)[0].timestamp).toEqual(timestamp);
});

describe('errors', () => {
  test('give the line, the column and a caret', () => {
    expect(
      errorOf(() => parseKcql(`${HEAD};\r\n\tINSERT INTO m SELECT v FROM t LIMIT 5`)),
    ).toMatchObject({
      code: 'KCQL_SYNTAX',
      message:
        'KCQL line 2, column 32: Expected IGNORE, WHERE, WITHTIMESTAMP, TIMESTAMPUNIT, WITHTAG, WITHTYPE or ;, but found LIMIT.\n' +
        '\tINSERT INTO m SELECT v FROM t LIMIT 5\n' +
        `\t${' '.repeat(30)}^`,
    });
  });

  test.each([
    ['', 'Expected INSERT, but the text ends'],
    ['INSERT INTO m SELECT v, FROM t', 'Expected a field, but found FROM'],
    ['INSERT INTO m SELECT sum(v) FROM t', 'but found ('],
    ['INSERT INTO m SELECT `v FROM t', 'never closed'],
    [`${HEAD} ${HEAD}`, 'or ;, but found INSERT'],
    [`${HEAD} PK id`, 'but found PK'],
    [`${HEAD} WITHTAG(a) WITHTAG(b)`, 'WITHTAG only once'],
    [`${HEAD} WITHTIMESTAMP today()`, 'but found ('],
    [`${HEAD} TIMESTAMPUNIT = SECONDS`, 'needs WITHTIMESTAMP'],
    [`${HEAD} WITHTYPE (value = int)`, 'one of LONG, DECIMAL'],
    [`${HEAD} WHERE a LIKE 'x%'`, 'but found LIKE'],
    [`${HEAD} WHERE a = "x"`, 'single quotes'],
    [`${HEAD} WHERE ${'('.repeat(10_000)}`, 'nest 32 levels'],
  ])('refuse case %#', (text, message) => {
    expect(() => parseKcql(text)).toThrow(message);
  });
});

describe('properties', () => {
  const name = fc.oneof(
    fc.stringMatching(/^[a-z_]\w{0,5}$/),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 5 }),
    fc.constantFrom('from', 'now', 'not', '`', ';', '--'),
  );
  const path = fc.array(name, { minLength: 1, maxLength: 3 });
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      fc.record({
        kind: fc.constant('compare'),
        path,
        operator: fc.constantFrom('=', '!=', '<', '<=', '>', '>='),
        literal: fc.oneof(
          fc.string(),
          fc.boolean(),
          fc.integer().map((n) => n / 8),
          fc.bigInt({ min: 2n ** 53n }),
        ),
      }),
      fc.record({ kind: fc.constant('null'), path }),
      fc.record({ kind: fc.constant('not'), operand: tie('condition') }),
      fc.record({
        kind: fc.constantFrom('and', 'or'),
        operands: fc.array(tie('condition'), { minLength: 2, maxLength: 3 }),
      }),
    ),
  }));
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  const statement = fc
    .record({
      metric: name,
      topic: name,
      star: fc.boolean(),
      columns: some(fc.record({ path, name })),
      ignored: some(path),
      where: condition,
      timestamp: path,
      timestampUnit: fc.constantFrom(...TIMESTAMP_UNITS),
      tags: some(name),
      types: some(fc.tuple(name, fc.constantFrom(...FIELD_TYPES))).map(
        (entries) => new Map(entries),
      ),
    })
    .map((fields) => ({ ...emptyStatement('', ''), ...fields }));

  function print(statement, random) {
    const pick = (...choices) => choices[random.next().value % choices.length];
    const keyword = (word) =>
      [...word].map((letter) => pick(letter, letter.toLowerCase())).join('');
    const quote = (mark, text) => mark + text.replaceAll(mark, mark + mark) + mark;
    const name = (text) => (/^[a-z]+[\d_]\w*$/.test(text) ? text : quote(pick('`', '"'), text));
    const path = (keys) => keys.map(name).join('.');
    const where = (it) => {
      if (it.kind === 'null') return `${path(it.path)} ${keyword('IS NULL')}`;
      if (it.kind === 'not') return `${keyword('NOT')} ${where(it.operand)}`;
      if (it.operands)
        return `(${it.operands.map(where).join(keyword(` ${it.kind.toUpperCase()} `))})`;
      return (
        path(it.path) +
        it.operator +
        (typeof it.literal === 'string' ? quote("'", it.literal) : it.literal)
      );
    };
    const clauses = [
      [keyword('IGNORE'), statement.ignored.map(path).join(',')],
      [keyword('WHERE'), where(statement.where)],
      [keyword('WITHTIMESTAMP'), path(statement.timestamp)],
      [keyword('TIMESTAMPUNIT'), '=', statement.timestampUnit],
      [keyword('WITHTAG'), '(', statement.tags.map(name).join(', '), ')'],
      [
        keyword('WITHTYPE'),
        '(',
        [...statement.types].map(([key, type]) => `${name(key)}=${type}`).join(),
        ')',
      ],
    ].sort(() => pick(-1, 1));
    const columns = statement.columns.map(
      (it) => `${path(it.path)} ${keyword('AS')} ${name(it.name)}`,
    );
    return [
      keyword('INSERT INTO'),
      name(statement.metric),
      keyword('SELECT'),
      [...columns, ...(statement.star ? ['*'] : [])].join(),
      keyword('FROM'),
      name(statement.topic),
      ...clauses.flat(),
    ]
      .map((piece) => piece + pick(' ', '\r\n', '\t', '-- a; b\n', '/* ; */'))
      .join('');
  }

  test('statements come back from any spelling of them', () => {
    fc.assert(
      fc.property(some(statement), fc.infiniteStream(fc.nat()), (statements, random) => {
        expect(parseKcql(statements.map((it) => print(it, random)).join(';'))).toEqual(statements);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('damaged text parses or gets an error with a caret', () => {
    fc.assert(
      fc.property(
        statement,
        fc.infiniteStream(fc.nat()),
        fc.nat(),
        fc.string({ maxLength: 3 }),
        (it, random, place, junk) => {
          const text = print(it, random);
          const at = place % text.length;
          let outcome;
          try {
            outcome = `${parseKcql(text.slice(0, at) + junk + text.slice(at + 2)).length} parsed`;
          } catch (error) {
            outcome = error.message;
          }
          expect(outcome).toMatch(/^\d parsed$|^KCQL line \d+, column \d+: .*\n[ \t]*\^$/s);
        },
      ),
      { seed: 2, numRuns: 300 },
    );
  });
});
