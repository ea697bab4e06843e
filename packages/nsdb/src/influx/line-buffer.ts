import { BadRecord } from '../mapping/bad-record.js';
import type { Cell } from '../mapping/cell.js';

const BACKSLASH = 0x5c;
const QUOTE = 0x22;
const ZERO = 0x30;
const INTEGER_SUFFIX = 0x69;

/** In a tag's value: what needs a backslash before it, and what needs a closer look. */
const IS_SPECIAL_IN_TAG = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(', =\\\n'.includes(String.fromCharCode(byte))),
);

/** Line protocol in the making. Pieces are a few bytes each, which a loop copies faster than a call. */
export class LineBuffer {
  length = 0;
  bytes: Buffer;

  constructor(capacity: number) {
    this.bytes = Buffer.allocUnsafe(capacity);
  }

  append(piece: Buffer): void {
    this.copy(piece, 0, piece.length);
  }

  appendByte(byte: number): void {
    this.reserve(1)[this.length++] = byte;
  }

  /** With leading zeros. The value is below 2^31. */
  appendDigits(value: number, width: number): void {
    const bytes = this.reserve(width);
    const start = this.length;
    for (let at = start + width - 1, rest = value | 0; at >= start; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length += width;
  }

  appendTagValue({ name, buffer, start, end }: Cell): void {
    const bytes = this.reserve((end - start) * 2);
    let at = this.length;
    for (let i = start; i < end; i++) {
      const byte = buffer[i] ?? 0;
      if (IS_SPECIAL_IN_TAG[byte] === 1) {
        // A backslash has no escape of its own, so one before a delimiter would undo that delimiter's.
        const isAmbiguous = byte === BACKSLASH && (i + 1 === end || isDelimiter(buffer[i + 1]));
        if (isAmbiguous || byte === 0x0a) throw unwritableTag(name);
        if (byte !== BACKSLASH) bytes[at++] = BACKSLASH;
      }
      bytes[at++] = byte;
    }
    this.length = at;
  }

  /** A JSON numeral, `true` and `false` are line protocol as they stand. */
  appendFieldValue({ type, buffer, start, end }: Cell): void {
    if (type === 'string') {
      this.appendQuoted(buffer, start, end);
    } else {
      this.copy(buffer, start, end);
      if (type === 'long') this.appendByte(INTEGER_SUFFIX);
    }
  }

  private appendQuoted(source: Buffer, start: number, end: number): void {
    const bytes = this.reserve((end - start) * 2 + 2);
    let at = this.length;
    bytes[at++] = QUOTE;
    for (let i = start; i < end; i++) {
      const byte = source[i] ?? 0;
      if (byte === QUOTE || byte === BACKSLASH) bytes[at++] = BACKSLASH;
      bytes[at++] = byte;
    }
    bytes[at++] = QUOTE;
    this.length = at;
  }

  private copy(source: Buffer, start: number, end: number): void {
    const bytes = this.reserve(end - start);
    let at = this.length;
    for (let i = start; i < end; i++) bytes[at++] = source[i] ?? 0;
    this.length = at;
  }

  private reserve(size: number): Buffer {
    if (this.length + size > this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes], (this.length + size) * 2);
    }
    return this.bytes;
  }
}

function isDelimiter(byte = 0): boolean {
  return byte !== BACKSLASH && IS_SPECIAL_IN_TAG[byte] === 1;
}

function unwritableTag(name: string): BadRecord {
  return new BadRecord(
    'INFLUX_CANNOT_STORE',
    `The tag ${name} has a line break, or a backslash at its end or before a comma, space or =, ` +
      'which line protocol cannot carry. Make it a dimension.',
  );
}
