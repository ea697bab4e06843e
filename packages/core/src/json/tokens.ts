// Each function skips one JSON token and returns the position after it, or INVALID.

export const INVALID = -1;

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const ZERO = 0x30;
export const COLON = 0x3a;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const PLUS = 0x2b;
const BACKSLASH = 0x5c;
const LONG_TEXT_BYTES = 256;

/** Flags for what lay between tokens. */
export const SPACE = 1;
export const NEWLINE = 2;

function byteTable(values: Record<string, number>): Uint8Array {
  const table = new Uint8Array(256);
  for (const [characters, value] of Object.entries(values)) {
    for (const byte of Buffer.from(characters)) table[byte] = value;
  }
  return table;
}

const SPACING = byteTable({ ' \t': SPACE, '\r\n': SPACE | NEWLINE });
const ESCAPE_LENGTHS = byteTable({ '"\\/bfnrt': 2, u: 6 });
const HEX_DIGITS = byteTable({ '0123456789abcdefABCDEF': 1 });

/** The flags of a white space byte; 0 for any other. */
export function spacingOf(byte: number | undefined): number {
  return SPACING[byte ?? 0] ?? 0;
}

export function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 < 10;
}

/**
 * Tests four bytes at once. A subtraction borrows into a byte's top bit when the byte is too small:
 * the first term finds controls and the quote (0x22 ^ 2 is 0x20), the second the backslash.
 */
function specialBytesOf(word: number): number {
  return (
    (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080
  );
}

/** Stops within 16 bytes of what `skipPlainText` looks for. */
function skipLongText(words: DataView, start: number, end: number): number {
  let at = start;
  for (; at + 16 <= end; at += 16) {
    const found =
      specialBytesOf(words.getInt32(at, true)) |
      specialBytesOf(words.getInt32(at + 4, true)) |
      specialBytesOf(words.getInt32(at + 8, true)) |
      specialBytesOf(words.getInt32(at + 12, true));
    if (found !== 0) break;
  }
  return at;
}

/** Finds the next quote, backslash or control character; at or past `end` if there is none. */
export function skipPlainText(bytes: Buffer, words: DataView, start: number, end: number): number {
  let at = start;
  for (const last = Math.min(end - 4, start + LONG_TEXT_BYTES); at <= last; at += 4) {
    const found = specialBytesOf(words.getInt32(at, true));
    if (found !== 0) return at + ((31 - Math.clz32(found & (~found + 1))) >> 3);
  }
  if (at + 4 <= end) at = skipLongText(words, at, end);
  for (; at < end; at++) {
    const byte = bytes[at] ?? 0;
    if (byte === QUOTE || byte === BACKSLASH || byte < 0x20) break;
  }
  return at;
}

/** Skips the rest of a string, from any place inside it that is not within an escape. */
export function skipString(bytes: Buffer, words: DataView, start: number, end: number): number {
  for (let at = start; ;) {
    at = skipPlainText(bytes, words, at, end);
    if (at >= end) return INVALID;
    if (bytes[at] === QUOTE) return at + 1;
    const length = bytes[at] === BACKSLASH ? (ESCAPE_LENGTHS[bytes[at + 1] ?? 0] ?? 0) : 0;
    if (length === 0) return INVALID;
    for (let i = 2; i < length; i++) if (HEX_DIGITS[bytes[at + i] ?? 0] === 0) return INVALID;
    at += length;
  }
}

function skipDigits(bytes: Buffer, start: number, end: number): number {
  let at = start;
  while (at < end && isDigit(bytes[at] ?? 0)) at++;
  return at === start ? INVALID : at;
}

export function skipNumber(bytes: Buffer, start: number, end: number): number {
  let at = bytes[start] === MINUS ? start + 1 : start;
  at = at < end && bytes[at] === ZERO ? at + 1 : skipDigits(bytes, at, end);
  if (at === INVALID || at === end) return at;
  if (bytes[at] === DOT) {
    at = skipDigits(bytes, at + 1, end);
    if (at === INVALID || at === end) return at;
  }
  if (((bytes[at] ?? 0) | 0x20) !== 0x65) return at;
  const sign = bytes[at + 1];
  return skipDigits(bytes, sign === PLUS || sign === MINUS ? at + 2 : at + 1, end);
}

const TRUE = Buffer.from('true').readInt32LE();
const NULL = Buffer.from('null').readInt32LE();
const FALS = Buffer.from('fals').readInt32LE();

/** Skips `true`, `false` or `null`. */
export function skipKeyword(bytes: Buffer, words: DataView, start: number, end: number): number {
  if (start + 4 > end) return INVALID;
  const word = words.getInt32(start, true);
  if (word === TRUE || word === NULL) return start + 4;
  return word === FALS && start + 5 <= end && bytes[start + 4] === 0x65 ? start + 5 : INVALID;
}
