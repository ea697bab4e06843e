import fc from 'fast-check';
import { expect, test } from 'vitest';
import { epochToMs, parseIsoTimestamp } from '../../src/json/timestamps.js';
import { JsonReader } from '../../src/json/json-reader.js';

const runs = { seed: 7, numRuns: 3000 };
const iso = fc
  .integer({ min: Date.parse('0000-01-01T00:00Z'), max: Date.parse('9999-12-31T23:59Z') })
  .map((ms) => new Date(ms).toISOString());

test('agrees with Date.parse at each precision and offset', () => {
  const offset = fc.constantFrom('Z', '+00:00', '-03:30', '+14:00');
  fc.assert(
    fc.property(iso, fc.constantFrom(16, 19, 21, 22, 23), offset, (full, length, zone) => {
      const text = full.slice(0, length) + zone;
      expect(parseIsoTimestamp(text)).toBe(Date.parse(text));
      expect(parseIsoTimestamp(Buffer.from(`1${text}1`), 1, text.length + 1)).toBe(
        Date.parse(text),
      );
    }),
    runs,
  );
});

test('what it accepts of damaged text, Date.parse reads alike', () => {
  fc.assert(
    fc.property(iso, fc.nat(22), fc.constantFrom(...'0123456789:-/aİ'), (full, at, character) => {
      const text = full.slice(0, at) + character + full.slice(at + 1);
      expect([NaN, Date.parse(text)]).toContainEqual(parseIsoTimestamp(text));
    }),
    runs,
  );
});

test.each([
  ['2024-02-29', '2024-02-29T00:00:00Z'],
  ['2024-12-31 10:00', '2024-12-31T10:00:00Z'],
  ['2024-02-29t10:00:01.123999999z', '2024-02-29T10:00:01.123Z'],
  ['2024-02-29T10:00:00+0130', '2024-02-29T08:30:00Z'],
  ['2024-02-29T10:00-02', '2024-02-29T12:00:00Z'],
])('reads %s', (text, same) => expect(parseIsoTimestamp(text)).toBe(Date.parse(same)));

test.each([
  '',
  '2023-02-29',
  '1900-02-29',
  '2024-04-31',
  '2024-13-01',
  '2024-W01-1',
  '2024-01-01T',
  '2024-01-01Z',
  '2024-01-01T24:00',
  '2024-01-01T10:00:00.Z',
  '2024-01-01T10:00+1',
])('gives NaN for %j', (text) => expect(parseIsoTimestamp(text)).toBeNaN());

test('asks what a time without an offset means', () => {
  const shift = (ms) => ms + 1;
  expect(parseIsoTimestamp('1970-01-01T00:00', 0, 16, shift)).toBe(1);
  expect(parseIsoTimestamp('1970-01-01T00:00Z', 0, 17, shift)).toBe(0);
});

test('rounds epochs down to milliseconds', () => {
  expect([epochToMs(1.001, 's'), epochToMs(1.0019, 's'), epochToMs(-1, 'us')]).toEqual([
    1001, 1001, -1,
  ]);
  expect([epochToMs(-1n, 'ns'), epochToMs(1e16, 'ms')]).toEqual([-1, NaN]);
  const reader = new JsonReader(['at']);
  reader.read(Buffer.from('{"at":1767225599999999999}'));
  expect([reader.timestamp(0, 'ns'), reader.timestamp(0)]).toEqual([1767225599999, NaN]);
});
