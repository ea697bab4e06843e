import fc from 'fast-check';
import { expect, test } from 'vitest';
import { durationMs } from '../src/duration.js';

test.each([
  ['2d', 172_800_000],
  [' 2 Days ', 172_800_000],
  ['1.5 hrs', 5_400_000],
  ['+3min', 180_000],
  ['1.001s', 1001],
  ['1e3 millis', 1000],
  ['2500 µs', 2],
  ['0d', 0],
  [750, 750],
])('%s is %i ms', (text, ms) => {
  expect(durationMs('timeout', text)).toBe(ms);
});

test.each(['100', '2w', '1h30m', 'Inf', '1M', '-1s', '1e9d', '', '1,5s', NaN])(
  'refuses %s',
  (text) => {
    expect(() => durationMs('timeout', text)).toThrow(/^timeout must be/);
  },
);

test('any count of any unit is exact', () => {
  const units = fc.constantFrom(
    ['d', 86_400_000],
    ['hour', 3_600_000],
    ['mins', 60_000],
    ['sec', 1000],
    ['ms', 1],
  );
  fc.assert(
    fc.property(
      fc.nat(100_000),
      units,
      (count, [unit, ms]) => durationMs('it', `${count} ${unit}`) === count * ms,
    ),
    { seed: 3 },
  );
});
