// count:varint, then for each: keyLength:varint key valueLength:varint (-1 is null) value
import { MillraceError } from '../errors.js';
import { VarintCursor, varintSize, writeVarint } from './varint.js';
const NO_HEADERS = [];
export function toHeaderList(headers) {
  if (!headers) return NO_HEADERS;
  if (Array.isArray(headers)) return headers;
  const list = [];
  for (const [key, value] of Object.entries(headers)) {
    if (value !== undefined) list.push({ key, value });
  }
  return list;
}
/** The stored length of a key or a value: -1 for null. */
export function fieldLength(field) {
  if (typeof field === 'string') return Buffer.byteLength(field);
  if (field === null) return -1;
  if (ArrayBuffer.isView(field)) return field.length;
  throw new MillraceError(
    'INVALID_MESSAGE',
    `A key, value or header must be a string, bytes or null, but one is of type ${typeof field}. ` +
      'Convert it first, or give the producer a serializer.',
  );
}
export function fieldSize(length) {
  return length < 0 ? 1 : varintSize(length) + length;
}
/** Writes the length and then the bytes. Returns the position after them. */
export function writeField(buffer, at, field, length) {
  const start = writeVarint(buffer, at, length);
  if (field === null) return start;
  if (typeof field === 'string') buffer.write(field, start, length);
  else buffer.set(field, start);
  return start + length;
}
export function headersSize(headers) {
  let size = varintSize(headers.length);
  for (const { key, value } of headers) {
    size += fieldSize(Buffer.byteLength(key)) + fieldSize(fieldLength(value));
  }
  return size;
}
export function writeHeaders(buffer, at, headers) {
  let position = writeVarint(buffer, at, headers.length);
  for (const { key, value } of headers) {
    position = writeField(buffer, position, key, Buffer.byteLength(key));
    position = writeField(buffer, position, value, fieldLength(value));
  }
  return position;
}
/** Moves the cursor past a record's headers. False if they do not finish exactly at `end`. */
export function skipHeaders(cursor, end) {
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
export function readHeaders(buffer, start) {
  const headers = [];
  if (buffer[start] === 0) return headers;
  const cursor = new VarintCursor(buffer, start);
  for (let count = cursor.next(); count > 0; count--) {
    const keyLength = cursor.next();
    const key = buffer.toString('utf8', cursor.position, (cursor.position += keyLength));
    const length = cursor.next();
    const value = length < 0 ? null : buffer.subarray(cursor.position, (cursor.position += length));
    headers.push({ key, value });
  }
  return headers;
}
