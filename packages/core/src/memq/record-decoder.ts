// record  metaLength:i16 [timestamp:i64 idLength:u8 id headerBytes:i16 (key:str value:str)*]
//         keyLength:i32 key valueLength:i32 value

import { allocateColumns, type Columns } from '../records/columns.js';
import type { TopicPartition } from '../records/message.js';
import { RecordBatch } from '../records/record-batch.js';
import { allocateRecyclable } from '../records/recycling.js';
import { writeVarint } from '../records/varint.js';

const MIN_RECORD_BYTES = 2 + 4 + 4;

/** One message's records, uncompressed. */
export interface MessageBody {
  bytes: Buffer;
  count: number;
}

/**
 * Copies messages into one batch, numbered from `baseOffset`. Throws a `RangeError` where a length
 * lies. A batch wants each value followed by its headers in Kafka's encoding, so in the copy the
 * next record's first byte becomes a count of none, or the record moves back to make room for them.
 */
export function decodeRecords(
  source: TopicPartition,
  bodies: readonly MessageBody[],
  baseOffset: number,
): RecordBatch {
  let count = 0;
  let size = 0;
  for (const body of bodies) {
    if (body.count * MIN_RECORD_BYTES > body.bytes.length)
      throw new RangeError('a message claims more records than it can hold');
    count += body.count;
    size += body.bytes.length;
  }
  const columns = allocateColumns(count);
  const copy = allocateRecyclable(size + 1);
  let filled = 0;
  for (const { bytes } of bodies) filled += bytes.copy(copy, filled);
  copy[size] = 0;
  numberFrom(baseOffset, columns.offsets);
  let first = 0;
  let shift = 0;
  for (const body of bodies) {
    indexBody(body, copy, shift, columns, first);
    first += body.count;
    shift += body.bytes.length;
  }
  return new RecordBatch(source, copy, columns);
}

function numberFrom(baseOffset: number, offsets: Float64Array): void {
  for (let i = 0; i < offsets.length; i++) offsets[i] = baseOffset + i;
}

function indexBody(
  { bytes, count }: MessageBody,
  copy: Buffer,
  shift: number,
  columns: Columns,
  first: number,
): void {
  const { timestamps, keyStarts, keyLengths, valueStarts, valueLengths, ends } = columns;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let position = 0;
  for (let i = first; i < first + count; i++) {
    const start = position;
    let timestamp = 0;
    let headerBytes = 0;
    position += 2;
    if (view.getInt16(start) > 0) {
      timestamp = view.getInt32(position) * 2 ** 32 + view.getUint32(position + 4);
      position += 9 + view.getUint8(position + 8);
      headerBytes = view.getInt16(position);
      position += 2 + headerBytes;
    }
    const key = position + 4;
    const keyLength = Math.max(view.getInt32(position), 0);
    const value = key + keyLength + 4;
    const valueLength = view.getInt32(value - 4);
    position = value + valueLength;
    if (headerBytes < 0 || valueLength < 0 || position > bytes.length)
      throw new RangeError('a record has an impossible length');

    let moved = shift;
    if (headerBytes === 0) {
      copy[shift + position] = 0;
      ends[i] = shift + position + 1;
    } else {
      moved += start + 1 - key;
      copy.copyWithin(moved + key, shift + key, shift + position);
      ends[i] = writeHeaders(bytes, key - 4 - headerBytes, key - 4, copy, moved + position);
    }
    timestamps[i] = timestamp;
    keyStarts[i] = moved + key;
    keyLengths[i] = keyLength === 0 ? -1 : keyLength;
    valueStarts[i] = moved + value;
    valueLengths[i] = valueLength;
  }
  if (position !== bytes.length)
    throw new RangeError('a message holds more than the records that it claims');
}

/** They fit: varints outgrow MemQ's lengths by fewer bytes than the fields before the key free. */
function writeHeaders(bytes: Buffer, start: number, end: number, copy: Buffer, at: number): number {
  let fields = 0;
  let position = start;
  for (; position < end; fields++) position += 2 + bytes.readUInt16BE(position);
  if (position !== end || fields % 2 !== 0)
    throw new RangeError('a header has an impossible length');
  let written = writeVarint(copy, at, fields / 2);
  for (position = start; position < end;) {
    const fieldEnd = position + 2 + bytes.readUInt16BE(position);
    written = writeVarint(copy, written, fieldEnd - position - 2);
    // Headers are short, and a loop beats a call into the runtime.
    for (position += 2; position < fieldEnd;) copy[written++] = bytes[position++] ?? 0;
  }
  return written;
}
