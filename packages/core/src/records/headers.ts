// count:varint, then for each: keyLength:varint key valueLength:varint (-1 is null) value

import { isUint8Array } from 'node:util/types';
import { MillraceError } from '../errors.js';
import { BufferView } from './buffer-view.js';
import type { Bytes, Header, HeadersInput } from './message.js';
import { VarintCursor, varintSize, writeVarint } from './varint.js';

export type HeaderList = readonly { key: string; value: Bytes | null }[];

const NO_HEADERS: HeaderList = [];
/** Up to here, a loop over the bytes or ASCII text beats a call into Node. */
const SHORT_FIELD = 24;
const MAX_REMEMBERED_KEY_BYTES = 128;

/** The last key that was read in each place of a record's headers. */
const lastKeys = new Array<string>(64).fill('');

export function toHeaderList(headers: HeadersInput | undefined): HeaderList {
  if (!headers) return NO_HEADERS;
  if (Array.isArray(headers)) return headers as HeaderList;
  const list = [];
  for (const key of Object.keys(headers)) {
    const value = (headers as Record<string, Bytes | null | undefined>)[key];
    if (value !== undefined) list.push({ key, value });
  }
  return list;
}

/** The stored length of a key or a value: -1 for null. */
export function fieldLength(field: Bytes | null): number {
  if (typeof field === 'string') return textLength(field);
  if (field === null) return -1;
  if (field instanceof Uint8Array || isUint8Array(field)) return field.length;
  throw invalidField(field);
}

function invalidField(field: unknown): MillraceError {
  return new MillraceError(
    'INVALID_MESSAGE',
    `A key, value or header must be a string, bytes or null, but one is of type ${typeof field}. ` +
      'Convert it first, or give the producer a serializer.',
  );
}

function textLength(text: string): number {
  if (text.length > SHORT_FIELD) return Buffer.byteLength(text);
  for (let i = 0; i < text.length; i++)
    if (text.charCodeAt(i) > 127) return Buffer.byteLength(text);
  return text.length;
}

export function fieldSize(length: number): number {
  return length < 0 ? 1 : varintSize(length) + length;
}

/** Writes the length and then the bytes. Returns the position after them. */
export function writeField(
  buffer: Buffer,
  at: number,
  field: Bytes | null,
  length: number,
): number {
  const start = writeVarint(buffer, at, length);
  if (field === null) return start;
  if (typeof field === 'string') writeText(buffer, start, field, length);
  else if (length > SHORT_FIELD) buffer.set(field, start);
  else for (let i = 0; i < length; i++) buffer[start + i] = field[i] ?? 0;
  return start + length;
}

/** Text with as many bytes as characters is ASCII, and needs no encoding. */
function writeText(buffer: Buffer, start: number, text: string, length: number): void {
  if (length !== text.length) buffer.write(text, start, length);
  else if (length > SHORT_FIELD) buffer.write(text, start, length, 'latin1');
  else for (let i = 0; i < length; i++) buffer[start + i] = text.charCodeAt(i);
}

export function headersSize(headers: HeaderList): number {
  let size = varintSize(headers.length);
  for (const { key, value } of headers) {
    if (typeof key !== 'string') {
      throw new MillraceError(
        'INVALID_MESSAGE',
        'Each header in a list needs a string as its key.',
      );
    }
    size += fieldSize(textLength(key)) + fieldSize(fieldLength(value));
  }
  return size;
}

export function writeHeaders(buffer: Buffer, at: number, headers: HeaderList): number {
  let position = writeVarint(buffer, at, headers.length);
  for (const { key, value } of headers) {
    position = writeField(buffer, position, key, textLength(key));
    position = writeField(buffer, position, value, fieldLength(value));
  }
  return position;
}

/** Moves the cursor past a record's headers. False if they do not finish exactly at `end`. */
export function skipHeaders(cursor: VarintCursor, end: number): boolean {
  for (let count = cursor.next(); count !== 0; count--) {
    const keyLength = cursor.next();
    if (!(count > 0 && keyLength >= 0 && cursor.position + keyLength < end)) return false;
    cursor.position += keyLength;
    const valueLength = cursor.next();
    if (!(valueLength >= -1 && cursor.position + valueLength <= end)) return false;
    if (valueLength > 0) cursor.position += valueLength;
  }
  return cursor.position === end;
}

/** Reads headers that `skipHeaders` has accepted. */
export function readHeaders(buffer: Buffer, start: number): Header[] {
  const headers: Header[] = [];
  if (buffer[start] === 0) return headers;
  const cursor = new VarintCursor(buffer, start);
  const { buffer: memory, byteOffset } = buffer;
  for (let place = 0, count = cursor.next(); place < count; place++) {
    const key = readKey(cursor, place);
    const length = cursor.next();
    const value = length < 0 ? null : new BufferView(memory, byteOffset + cursor.position, length);
    if (length > 0) cursor.position += length;
    headers.push({ key, value });
  }
  return headers;
}

/** A record mostly has the keys of the one before, and comparing is cheaper than decoding. */
function readKey(cursor: VarintCursor, place: number): string {
  const length = cursor.next();
  const { buffer, position } = cursor;
  cursor.position += length;
  const last = lastKeys[place];
  if (last?.length === length && isAsciiAt(buffer, position, last)) return last;
  const key = buffer.toString('utf8', position, position + length);
  if (place < lastKeys.length && length <= MAX_REMEMBERED_KEY_BYTES) lastKeys[place] = key;
  return key;
}

function isAsciiAt(buffer: Buffer, start: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code > 127 || code !== buffer[start + i]) return false;
  }
  return true;
}
