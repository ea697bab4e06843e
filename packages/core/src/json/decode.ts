// Turns tokens that the scanner has accepted into values.

import { DOT, isDigit, MINUS, ZERO } from './tokens.js';

const MAX_CACHED_BYTES = 24;
const CACHE_SIZE = 4096;

/** Short ASCII strings by hash. Comparing with one costs far less than making one. */
const recentStrings = new Array<string>(CACHE_SIZE).fill('');

/** The range includes the quotes. */
export function decodeString(bytes: Buffer, start: number, end: number, escaped: boolean): string {
  if (escaped) return JSON.parse(bytes.toString('utf8', start, end)) as string;
  const first = start + 1;
  const length = end - 1 - first;
  if (length > MAX_CACHED_BYTES) return bytes.toString('utf8', first, end - 1);

  let hash = 0;
  let allBits = 0;
  for (let i = 0; i < length; i++) {
    const byte = bytes[first + i] ?? 0;
    hash = (Math.imul(hash, 31) + byte) | 0;
    allBits |= byte;
  }
  if (allBits >= 0x80) return bytes.toString('utf8', first, end - 1);

  const slot = Math.imul(hash, 0x9e3779b1) >>> 20;
  const recent = recentStrings[slot] ?? '';
  if (recent.length === length) {
    let i = 0;
    while (i < length && recent.charCodeAt(i) === bytes[first + i]) i++;
    if (i === length) return recent;
  }
  return (recentStrings[slot] = bytes.toString('latin1', first, end - 1));
}

/** Up to here, the digits and the power of ten are exact doubles, so one division rounds right. */
const MAX_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export function decodeNumber(bytes: Buffer, start: number, end: number): number {
  const negative = bytes[start] === MINUS;
  let at = negative ? start + 1 : start;
  if (end - at <= MAX_EXACT_DIGITS) {
    let digits = 0;
    let decimals = 0;
    for (; at < end; at++) {
      const byte = bytes[at] ?? 0;
      if (isDigit(byte)) digits = digits * 10 + (byte - ZERO);
      else if (byte === DOT) decimals = end - at - 1;
      else break;
    }
    if (at === end) {
      const size = decimals === 0 ? digits : digits / (POWERS_OF_TEN[decimals] ?? 1);
      return negative ? -size : size;
    }
  }
  return Number(bytes.toString('latin1', start, end));
}

/** Whether a number is written with neither a fraction nor an exponent. */
export function isIntegerToken(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start + 1; at < end; at++) if (!isDigit(bytes[at] ?? 0)) return false;
  return true;
}
