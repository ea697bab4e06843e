import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeMetric, insertBit } from '../src/nsdb/messages.js';
import { bitOf, decode, encode } from './support/nsdb-server.js';

const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ minLength: 120, maxLength: 140 }),
);
const number = fc.oneof(
  fc.double(),
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  fc.constantFrom(0, 0n),
);
const fields = fc.dictionary(fc.stringMatching(/^[a-zé]{1,4}$/), fc.oneof(number, text), {
  noNullPrototype: true,
});
const name = text.map((it) => `n${it}`);

test('protobufjs reads any bit as it was written, zeros and empty text included', () => {
  const bit = fc.record({
    db: name,
    namespace: name,
    metric: name,
    timestamp: fc.maxSafeInteger(),
    value: number,
    dimensions: fields,
    tags: fields,
  });
  fc.assert(
    fc.property(bit, (given) => {
      const list = (map, isTag) =>
        Object.entries(map).map(([name, value]) => ({ name, value, isTag }));
      const bytes = insertBit.encode({
        ...given,
        fields: [...list(given.dimensions, false), ...list(given.tags, true)],
      });
      expect(bitOf(decode('Insert', bytes))).toEqual(given);
    }),
    { seed: 4 },
  );
});

test('reads any description that protobufjs writes', () => {
  const field = fc.record({
    name: text,
    fieldClass: fc.nat(3),
    indexType: fc.constantFrom('BIGINT', 'DECIMAL', 'VARCHAR'),
  });
  const types = { BIGINT: 'long', DECIMAL: 'decimal', VARCHAR: 'string' };
  fc.assert(
    fc.property(
      fc.array(field),
      fc.maxSafeNat(),
      fc.boolean(),
      text,
      (fields, retention, succeeded, error) => {
        const bytes = encode('DescribeReply', {
          db: 'db',
          fields,
          info: { retention },
          succeeded,
          error,
        });
        expect(describeMetric.decode(bytes)).toEqual({
          fields: fields.map((it) => ({
            name: it.name,
            isTag: it.fieldClass === 3,
            type: types[it.indexType],
          })),
          retentionMs: retention,
          succeeded,
          error,
        });
      },
    ),
    { seed: 5 },
  );
});

test('refuses a reply that is cut short', () => {
  const bytes = encode('InsertReply', { error: 'timed out' });
  expect(() => insertBit.decode(bytes.subarray(0, -1))).toThrow('ends within a field');
});
