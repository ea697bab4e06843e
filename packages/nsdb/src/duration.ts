import { MillraceError } from '@millrace/core';

/** Milliseconds, or text as Scala reads it: `'2d'`, `'2 days'`, `'500 milliseconds'`. */
export type Duration = number | string;

const UNITS: readonly [names: RegExp, nanoseconds: number][] = [
  [/^(d|days?)$/, 86_400e9],
  [/^(h|hrs?|hours?)$/, 3600e9],
  [/^(m|mins?|minutes?)$/, 60e9],
  [/^(s|secs?|seconds?)$/, 1e9],
  [/^(ms|millis?|milliseconds?)$/, 1e6],
  [/^([µμ]s|micros?|microseconds?)$/, 1e3],
  [/^(ns|nanos?|nanoseconds?)$/, 1],
];

/** Scala counts a duration in 64 bits of nanoseconds: about 292 years. */
const MAX_MS = 2 ** 63 / 1e6;

/** In whole milliseconds. `name` is the setting, for the error. */
export function durationMs(name: string, duration: Duration, minimumMs = 0): number {
  const ms = typeof duration === 'number' ? duration : parseDuration(duration);
  if (ms >= minimumMs && ms < MAX_MS) return Math.floor(ms);
  const remedy = Number.isNaN(ms)
    ? 'one number and one unit (d, h, m, s or ms), such as "2d" or "500 milliseconds"'
    : `between ${minimumMs} ms and 292 years`;
  throw new MillraceError('INVALID_DURATION', `${name} must be ${remedy}, but is "${duration}".`);
}

function parseDuration(text: string): number {
  const [, amount, unit = ''] =
    /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)(\D+)$/.exec(text.replace(/\s/g, '')) ?? [];
  // "1M" may mean a month, so that one capital is not taken for its small letter.
  const [, nanoseconds = NaN] =
    UNITS.find(([names]) => unit !== 'M' && names.test(unit.toLowerCase())) ?? [];
  return Math.round(Number(amount) * nanoseconds) / 1e6;
}
