import { isUtf8 } from 'node:buffer';

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const BACKSLASH = 0x5c;
export const ZERO = 0x30;

export const NOT_JSON = 'its value is not JSON';
export const TOMBSTONE = 'it is a tombstone';

const ESCAPE = /\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f])|.)/gi;

/** A quick test that passes most JSON. */
export function mayTroubleReaders(json: Buffer): boolean {
  return (
    !isUtf8(json) || (json.includes(BACKSLASH) && (json.includes('\\ud') || json.includes('\\uD')))
  );
}

/** One bad byte, or half a surrogate pair, makes DuckDB and Arrow refuse the whole file. */
export function isStrictJson(json: Buffer): boolean {
  if (!mayTroubleReaders(json)) return true;
  return isUtf8(json) && ![...json.toString('latin1').matchAll(ESCAPE)].some(([, lone]) => lone);
}

/** Drops the white space between the tokens of valid JSON. Every digit and escape stays. */
export function minifyJson(json: Buffer): Buffer {
  const minified = Buffer.allocUnsafe(json.length);
  let length = 0;
  let isInString = false;
  for (let i = 0; i < json.length; i++) {
    const byte = json[i] ?? 0;
    if (byte <= SPACE && !isInString) continue;
    minified[length++] = byte;
    if (byte === QUOTE) isInString = !isInString;
    else if (byte === BACKSLASH) minified[length++] = json[++i] ?? 0;
  }
  return minified.subarray(0, length);
}

/** Writes a safe integer in decimal, and returns the position after it. */
export function writeInteger(buffer: Buffer, position: number, value: number): number {
  if (value < 0) return position + buffer.write(String(value), position, 'latin1');
  // Division is much faster in 32 bits, so a large number is written in two halves.
  if (value >= 1e9) {
    const high = Math.floor(value / 1e9);
    return writeDigits(buffer, writeInteger(buffer, position, high), value - high * 1e9, 9);
  }
  let digits = 1;
  for (let limit = 10; value >= limit; limit *= 10) digits++;
  return writeDigits(buffer, position, value, digits);
}

function writeDigits(buffer: Buffer, position: number, value: number, digits: number): number {
  for (let at = position + digits - 1, rest = value | 0; at >= position; at--) {
    const tens = (rest / 10) | 0;
    buffer[at] = ZERO + rest - tens * 10;
    rest = tens;
  }
  return position + digits;
}
