import { serdes, type Serde } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const bytesOf = (serde: Serde<never>, value: unknown) =>
  Buffer.from(serde.serialize(value as never, 't') as string);

test.each([
  ['short', -2, 'fffe'],
  ['integer', 258, '00000102'],
  ['long', -(2n ** 63n), '8000000000000000'],
  ['long', 5, '0000000000000005'],
  ['float', 1.5, '3fc00000'],
  ['double', -2, 'c000000000000000'],
  ['string', 'é', 'c3a9'],
  ['json', { a: 1 }, '7b2261223a317d'],
] as const)('%s writes %s as %s', (name, value, hex) => {
  expect(bytesOf(serdes[name]() as never, value).toString('hex')).toBe(hex);
});

test.each([
  ['short', fc.integer({ min: -32768, max: 32767 })],
  ['integer', fc.integer()],
  ['long', fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  ['float', fc.float()],
  ['double', fc.double()],
  ['string', fc.string({ unit: 'grapheme' })],
  ['uuid', fc.uuid()],
] as const)('%s reads what it writes', (name, values) => {
  const serde = serdes[name]();
  const property = fc.property<[unknown]>(values, (value) => {
    expect(serde.deserialize(bytesOf(serde as never, value), 't')).toBe(value);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['short', 32768],
  ['integer', 1.5],
  ['integer', '7'],
  ['long', 2 ** 53],
  ['double', 'x'],
  ['string', 7],
  ['uuid', 'nope'],
  ['json', () => 1],
] as const)('%s refuses %s', (name, value) => {
  expect(() => bytesOf(serdes[name]() as never, value)).toThrow();
});

test('a wrong length is an error', () => {
  expect(() => serdes.integer().deserialize(Buffer.alloc(5), 't')).toThrow('4 bytes, but found 5');
});
