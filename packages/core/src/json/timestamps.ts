import { COLON, DOT, isDigit, MINUS, ZERO } from './tokens.js';

/** What a number counts since 1970: seconds, milliseconds, microseconds or nanoseconds. */
export type EpochUnit = 's' | 'ms' | 'us' | 'ns';

/** The range of a `Date`. */
const MAX_EPOCH_MS = 8.64e15;

/** Whole milliseconds since the epoch, rounded down; NaN outside the range of a `Date`. */
export function epochToMs(value: number | bigint, unit: EpochUnit): number {
  const perMs = unit === 'ns' ? 1e6 : unit === 'us' ? 1e3 : 1;
  let ms: number;
  if (unit === 's') {
    // 1.001 * 1000 falls just short of 1001, so ask the division, which rounds as parsing did.
    const nearest = Math.round(Number(value) * 1000);
    ms = nearest / 1000 > Number(value) ? nearest - 1 : nearest;
  } else if (typeof value === 'bigint') {
    ms = Number(value / BigInt(perMs)) - (value % BigInt(perMs) < 0n ? 1 : 0);
  } else {
    ms = Math.floor(value / perMs);
  }
  return Math.abs(ms) <= MAX_EPOCH_MS ? ms : NaN;
}

/**
 * Reads the common forms of ISO 8601 as milliseconds since the epoch: `2026-03-01`, then
 * optionally `T` or a space, `12:30`, `:15`, `.250` (any length, cut to milliseconds), and `Z`,
 * `+01`, `+0100` or `+01:00`. Without an offset the time is UTC, or `noOffset` is asked if given.
 * Anything else, such as a week date or 30 February, gives NaN.
 * @example
 * parseIsoTimestamp('2026-03-01T12:30:15Z'); // 1772368215000
 */
export function parseIsoTimestamp(
  input: string | Uint8Array,
  start = 0,
  end: number = input.length,
  noOffset?: (wallClockMs: number) => number,
): number {
  if (end - start < 10) return NaN;
  if (typeof input !== 'string') return parseBytes(input, start, end, noOffset);
  if (end - start > textBytes.length || input.charCodeAt(start + 4) !== MINUS) return NaN;
  for (let i = start; i < end; i++) textBytes[i - start] = Math.min(input.charCodeAt(i), 0xff);
  return parseBytes(textBytes, 0, end - start, noOffset);
}

const textBytes = Buffer.alloc(64);
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const LOWER_CASE = 0x20;
/** Fails every range check, and keeps the arithmetic in small integers. */
const NOT_DIGITS = 10_000;

function parseBytes(
  bytes: Uint8Array,
  start: number,
  end: number,
  noOffset: ((wallClockMs: number) => number) | undefined,
): number {
  if (bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return NaN;
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  const month = twoDigits(bytes, start + 5);
  const day = twoDigits(bytes, start + 8);
  if (year > 9999 || month < 1 || month > 12 || day < 1) return NaN;
  if (day > 28 && day > daysInMonth(year, month)) return NaN;
  let ms = daysSinceEpoch(year, month, day) * DAY_MS;

  let at = start + 10;
  if (at < end) {
    const separator = bytes[at] ?? 0;
    if ((separator | LOWER_CASE) !== 0x74 && separator !== 0x20) return NaN;
    if (at + 6 > end || bytes[at + 3] !== COLON) return NaN;
    const hour = twoDigits(bytes, at + 1);
    const minute = twoDigits(bytes, at + 4);
    if (hour > 23 || minute > 59) return NaN;
    ms += (hour * 60 + minute) * MINUTE_MS;
    at += 6;
    if (at + 3 <= end && bytes[at] === COLON) {
      const second = twoDigits(bytes, at + 1);
      if (second > 59) return NaN;
      ms += second * 1000;
      at += 3;
      if (at + 2 <= end && bytes[at] === DOT && isDigit(bytes[at + 1] ?? 0)) {
        at++;
        for (let weight = 100; at < end && isDigit(bytes[at] ?? 0); weight = (weight / 10) | 0) {
          ms += ((bytes[at++] ?? 0) - ZERO) * weight;
        }
      }
    }
  }
  if (at === end) return noOffset ? noOffset(ms) : ms;
  if (at + 1 === end && ((bytes[at] ?? 0) | LOWER_CASE) === 0x7a) return ms;
  return ms - offsetMs(bytes, at, end);
}

function offsetMs(bytes: Uint8Array, start: number, end: number): number {
  const sign = bytes[start] === MINUS ? -1 : bytes[start] === 0x2b ? 1 : NaN;
  const length = end - start;
  if (length !== 3 && length !== 5 && !(length === 6 && bytes[start + 3] === COLON)) return NaN;
  const hours = twoDigits(bytes, start + 1);
  const minutes = length === 3 ? 0 : twoDigits(bytes, end - 2);
  return hours > 23 || minutes > 59 ? NaN : sign * (hours * 60 + minutes) * MINUTE_MS;
}

function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] ?? 0;
  const ones = bytes[at + 1] ?? 0;
  return isDigit(tens) && isDigit(ones) ? (tens - ZERO) * 10 + ones - ZERO : NOT_DIGITS;
}

function daysInMonth(year: number, month: number): number {
  return daysSinceEpoch(year, month + 1, 1) - daysSinceEpoch(year, month, 1);
}

function daysSinceEpoch(year: number, month: number, day: number): number {
  // Years start in March here, so that a leap day comes last, and 400 years early, to stay positive.
  const years = year + (month > 2 ? 400 : 399);
  const months = month > 2 ? month - 3 : month + 9;
  const leapDays = (years >> 2) - ((years / 100) | 0) + ((years / 400) | 0);
  return years * 365 + leapDays + (((153 * months + 2) / 5) | 0) + day - 865_566;
}
