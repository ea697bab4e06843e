import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { JsonReader } from '../../src/json/json-reader.js';

const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 2000) };
const KEYS = [
  'a',
  'b',
  '',
  'a.b',
  '__proto__',
  'é',
  'a_long_key_name',
  'a_lonG_key_name',
  'k'.repeat(70),
];
const PATHS = [
  [],
  ...KEYS.map((key) => [key]),
  ['a', 'b'],
  ['a', 'a', 'a'],
  ['b', '__proto__'],
  ['a'],
];

const space = fc.constantFrom('', '', '', '', '', '', ' ', '\n', '\t', '\r\n  ');
const escapeAll = (text) =>
  `"${text.replace(/[^]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
const key = fc
  .tuple(fc.constantFrom('a', 'a', 'b', ...KEYS), fc.nat(5))
  .map(([name, roll]) => (roll === 0 ? escapeAll(name) : JSON.stringify(name)));
const scalar = fc.oneof(
  fc.constantFrom('true', 'false', 'null', '-0', '1E+2', '1e999', '"\\/\\ud800"'),
  fc.stringMatching(/^-?(0|[1-9]\d{0,19})(\.\d{1,16})?([eE][-+]?\d{1,2})?$/),
  fc.integer().map((cents) => String(cents / 100)),
  fc.string({ maxLength: 40 }).map((text) => JSON.stringify(text)),
  fc.string({ unit: 'binary' }).map((text) => JSON.stringify(text)),
);
const padded = (inner) => fc.tuple(space, inner, space).map((parts) => parts.join(''));
const { object, value } = fc.letrec((tie) => ({
  value: padded(fc.oneof({ maxDepth: 4 }, scalar, tie('object'), tie('array'))),
  array: fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items.join(',')}]`),
  object: fc
    .tuple(fc.array(fc.tuple(padded(key), tie('value')), { maxLength: 5 }), space)
    .map(([members, gap]) => `{${members.map((member) => member.join(':')).join(',')}${gap}}`),
}));
const document = fc.oneof(object, object, value).map((text) => Buffer.from(String(text)));

function parse(bytes) {
  try {
    return { parsed: JSON.parse(bytes.toString()) };
  } catch {
    return undefined;
  }
}

function kindOf(found) {
  if (found === undefined) return 'missing';
  return found === null ? 'null' : Array.isArray(found) ? 'array' : typeof found;
}

const at = (parsed, path) =>
  path.reduce(
    (inner, name) =>
      kindOf(inner) === 'object' && Object.hasOwn(inner, name) ? inner[name] : undefined,
    parsed,
  );

/** Reads the bytes from among others that would complete a broken document. */
function expectAgreement(reader, bytes, after = '') {
  const expected = parse(bytes);
  const buffer = Buffer.concat([Buffer.from('{"'), bytes, Buffer.from(after)]);
  expect(reader.read(buffer, 2, 2 + bytes.length)).toBe(expected !== undefined);
  const values = PATHS.map((path) => at(expected?.parsed, path));
  expect(PATHS.map((_, field) => reader.kind(field))).toEqual(values.map(kindOf));
  expect(PATHS.map((_, field) => reader.value(field))).toEqual(values);
  if (!expected) return;
  const between = bytes.toString().replace(/"(\\.|[^"\\])*"/g, '');
  expect([reader.hasWhitespace, reader.hasNewlines]).toEqual([
    /\s/.test(between),
    /[\r\n]/.test(between),
  ]);
}

function rebuild(reader, field) {
  if (reader.kind(field) !== 'object') return reader.value(field);
  const members = Array.from({ length: reader.memberCount(field) }, (_, i) =>
    reader.member(field, i),
  );
  expect(new Set(members).size).toBe(members.length);
  return Object.fromEntries(members.map((member) => [reader.key(member), rebuild(reader, member)]));
}

describe('agrees with JSON.parse', () => {
  test('on random documents, at first sight and once their keys are known', () => {
    const reader = new JsonReader(PATHS);
    fc.assert(
      fc.property(document, (bytes) => {
        expectAgreement(reader, bytes);
        expectAgreement(reader, bytes, '1 ');
      }),
      runs,
    );
  });

  test('on damaged copies of a document that it has just read', () => {
    const reader = new JsonReader(PATHS);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\{}[],:-+.0eEu \n')));
    const edit = fc.tuple(fc.nat(), fc.nat(1), fc.array(byte, { maxLength: 1 }));
    fc.assert(
      fc.property(document, fc.array(edit, { minLength: 1, maxLength: 4 }), (bytes, edits) => {
        for (const [place, removed, added] of edits) {
          reader.read(bytes);
          const cut = place % bytes.length;
          const damaged = [...bytes];
          damaged.splice(cut, removed, ...added);
          expectAgreement(reader, Buffer.from(damaged), '"}');
          expectAgreement(reader, bytes.subarray(0, cut), bytes.subarray(cut).toString());
        }
      }),
      runs,
    );
  });

  test('on every byte at every place in a string', () => {
    const reader = new JsonReader(PATHS);
    for (let byte = 0; byte < 256; byte++) {
      for (let place = 6; place < 15; place++) {
        const bytes = Buffer.from('{"a":"!#  ]]n!!"}');
        bytes[place] = byte;
        expectAgreement(reader, bytes);
      }
    }
  });

  test.each([
    '',
    ' ',
    '\ufeff{}',
    '01',
    '-',
    '1.',
    '.5',
    '1e',
    '+1',
    '[1,]',
    '{"a":1,}',
    '{,}',
    '[}',
    '{} {}',
    'tru',
    'falsy',
    '"\\u12"',
    '"\\x"',
    '\u00a01',
  ])('in refusing %j', (text) => expect(new JsonReader().read(Buffer.from(text))).toBe(false));

  test('on all members of objects', () => {
    const reader = new JsonReader([[]], { allMembers: true });
    fc.assert(
      fc.property(document, (bytes) => {
        expect(reader.read(bytes)).toBe(true);
        expect(JSON.stringify(rebuild(reader, 0))).toBe(JSON.stringify(parse(bytes).parsed));
      }),
      runs,
    );
  });

  test('when every record has new keys', () => {
    const reader = new JsonReader([[], 'id'], { allMembers: true });
    for (let id = 0; id < 12_000; id++) {
      const record = { [`key${id}`]: id, id };
      reader.read(Buffer.from(JSON.stringify(record)));
      expect([rebuild(reader, 0), reader.value(1)]).toEqual([record, id]);
    }
    expect(() => reader.key(11_000)).toThrow(RangeError);
  });
});

test('a repeated key takes the members of its earlier value away', () => {
  const reader = new JsonReader(['a.b', 'a.c']);
  reader.read(Buffer.from('{"a":{"b":1},"a":{"c":2}}'));
  expect([reader.value(0), reader.value(1)]).toEqual([undefined, 2]);
});

test('keeps every digit of a 64-bit integer', () => {
  const reader = new JsonReader(['n']);
  fc.assert(
    fc.property(fc.bigInt(-(2n ** 63n), 2n ** 64n), (n) => {
      reader.read(Buffer.from(`{"n":${n}}`));
      expect(reader.exactNumber(0)).toBe(Number.isSafeInteger(Number(n)) ? Number(n) : n);
    }),
    runs,
  );
  reader.read(Buffer.from('{"n":1e30}'));
  expect([reader.isInteger(0), reader.exactNumber(0)]).toEqual([false, 1e30]);
});

test('gives the ranges of the bytes', () => {
  const reader = new JsonReader(['text', 'list']);
  reader.read(Buffer.from('..{"text": "a\\n" ,"list":[1, 2] }'), 2);
  expect([reader.start(0), reader.end(0), reader.hasEscapes(0)]).toEqual([11, 16, true]);
  expect(reader.text(1)).toBe('[1, 2]');
});

test('reads a million levels of nesting', () => {
  const deep = '[{"a":'.repeat(500_000) + '1' + '}]'.repeat(500_000);
  const reader = new JsonReader(['b']);
  expect(reader.read(Buffer.from(`{"a":${deep},"b":2}`))).toBe(true);
  expect([reader.value(0), reader.depth]).toEqual([2, 1_000_001]);
  expect(reader.read(Buffer.from(deep.slice(0, -1)))).toBe(false);
});

test.each(['"', '\\n', '\\', '\n', '\x1f', 'é'])('finds %j anywhere in a long string', (odd) => {
  const reader = new JsonReader([[]]);
  for (let place = 0; place <= 320; place++) {
    const text = `"${'a'.repeat(place)}${odd}${'a'.repeat(320 - place)}"`;
    const isValid = odd === '\\n' || odd === 'é';
    expect(reader.read(Buffer.from(text))).toBe(isValid);
    if (isValid) expect(reader.value(0)).toBe(JSON.parse(text));
  }
});
