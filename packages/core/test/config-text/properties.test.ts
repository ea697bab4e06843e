import { nearestName, parseProperties } from '@millrace/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

describe('parseProperties', () => {
  test.each([
    ['a=1\nb : 2\nc 3\nd', { a: '1', b: '2', c: '3', d: '' }],
    ['\uFEFF# note\r\n  ! note \\\r\na = x y \r\n', { a: 'x y' }],
    ['a = one, \\\n    two\\\\\nb=\\\n', { a: 'one, two\\', b: '' }],
    ['a\\ b\\=c = \\u00e9\\t\\ \na==b', { 'a b=c': 'é\t ', a: '=b' }],
    ['a=1\na=2', { a: '2' }],
  ])('reads %j', (text, expected) => {
    expect(parseProperties(text)).toEqual(expected);
  });

  test('names the line of a broken escape', () => {
    expect(() => parseProperties('a=1\npath=C:\\users')).toThrow(/Line 2/);
  });

  test('reads back any escaped key and value', () => {
    const escape = (text: string) =>
      text.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const text = fc.string({ unit: 'binary', minLength: 1 });
    fc.assert(
      fc.property(text, text, (key, value) => {
        const parsed = parseProperties(`${escape(key)} = ${escape(value)}\n`);
        expect(Object.entries(parsed)).toEqual([[key, value]]);
      }),
      { seed: 1 },
    );
  });
});

test('nearestName suggests only what is close', () => {
  const known = ['flush.bytes', 'flush.ms', 'topics'];
  expect(nearestName('FLUSH.btyes', known)).toBe('flush.bytes');
  expect(nearestName('something.else', known)).toBeUndefined();
});
