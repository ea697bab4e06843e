import { BadRecord } from '../mapping/bad-record.js';
import type { Cell } from '../mapping/cell.js';

const BACKSLASH = 0x5c;
const QUOTE = 0x22;
const NEWLINE = 0x0a;
const INTEGER_SUFFIX = 0x69;
/** Writes go four bytes at a time, so the last may reach past the end of what is meant. */
const WORD_BYTES = 4;

/** In a tag's value: what needs a backslash before it, and what needs a closer look. */
const IS_SPECIAL_IN_TAG = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(', =\\\n'.includes(String.fromCharCode(byte))),
);

/** The word that spells each of 0000 to 9999, once it is needed. */
let digitWords: Int32Array | undefined;

/** Text that many lines share, cut into words once. */
export class Piece {
  readonly length: number;
  readonly words: number[] = [];

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    const padded = Buffer.from(`${text}\0\0\0`);
    for (let at = 0; at < this.length; at += WORD_BYTES) this.words.push(padded.readInt32LE(at));
  }
}

/** Line protocol in the making. Its parts are a few bytes each, which a loop copies faster than a call. */
export class LineBuffer {
  length = 0;
  bytes: Buffer = Buffer.allocUnsafeSlow(64 * 1024);
  private words = wordsOf(this.bytes);
  private source = this.bytes;
  private sourceWords = this.words;
  private readonly digitWords = (digitWords ??= spellDigits());

  append(piece: Piece): void {
    this.reserve(piece.length);
    const { words, length } = this;
    const given = piece.words;
    for (let i = 0; i < given.length; i++)
      words.setInt32(length + i * WORD_BYTES, given[i] ?? 0, true);
    this.length += piece.length;
  }

  appendByte(byte: number): void {
    this.reserve(1)[this.length++] = byte;
  }

  /** Five to eight of them, with leading zeros. */
  appendDigits(value: number, width: number): void {
    this.reserve(width);
    const { words, digitWords, length } = this;
    const high = ((value | 0) / 10_000) | 0;
    words.setInt32(length, (digitWords[high] ?? 0) >> ((8 - width) * 8), true);
    words.setInt32(length + width - WORD_BYTES, digitWords[(value | 0) - high * 10_000] ?? 0, true);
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
        if (isAmbiguous || byte === NEWLINE) throw unwritableTag(name);
        if (byte !== BACKSLASH) bytes[at++] = BACKSLASH;
      }
      bytes[at++] = byte;
    }
    this.length = at;
  }

  /** A JSON numeral, `true` and `false` are line protocol as they stand. */
  appendFieldValue({ type, buffer, start, end, isPlainText }: Cell): void {
    const bytes = this.reserve((end - start) * 2 + 2);
    let at = this.length;
    if (type === 'string') bytes[at++] = QUOTE;
    if (type !== 'string' || isPlainText) {
      at = this.copy(buffer, start, end, at);
    } else {
      for (let i = start; i < end; i++) {
        const byte = buffer[i] ?? 0;
        if (byte === QUOTE || byte === BACKSLASH) bytes[at++] = BACKSLASH;
        bytes[at++] = byte;
      }
    }
    if (type === 'string') bytes[at++] = QUOTE;
    else if (type === 'long') bytes[at++] = INTEGER_SUFFIX;
    this.length = at;
  }

  private copy(source: Buffer, start: number, end: number, target: number): number {
    if (end + WORD_BYTES > source.length)
      return target + source.copy(this.bytes, target, start, end);
    if (source !== this.source) {
      this.source = source;
      this.sourceWords = wordsOf(source);
    }
    const { words, sourceWords } = this;
    for (let from = start, to = target; from < end; from += WORD_BYTES, to += WORD_BYTES) {
      words.setInt32(to, sourceWords.getInt32(from, true), true);
    }
    return target + end - start;
  }

  private reserve(size: number): Buffer {
    if (this.length + size + WORD_BYTES > this.bytes.length) this.grow(size);
    return this.bytes;
  }

  private grow(size: number): void {
    const bytes = Buffer.allocUnsafeSlow((this.length + size) * 2);
    this.bytes.copy(bytes, 0, 0, this.length);
    this.bytes = bytes;
    this.words = wordsOf(bytes);
  }
}

function wordsOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function spellDigits(): Int32Array {
  const words = new Int32Array(10_000);
  for (let n = 0; n < words.length; n++) {
    const [thousands, hundreds, tens] = [(n / 1000) | 0, ((n / 100) | 0) % 10, ((n / 10) | 0) % 10];
    words[n] = 0x30303030 | thousands | (hundreds << 8) | (tens << 16) | ((n % 10) << 24);
  }
  return words;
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
