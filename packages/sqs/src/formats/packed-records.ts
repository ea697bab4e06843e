// What a packed body holds once unzipped. Numbers are big-endian and signed.
//   topic:field partition:4, then for each record:
//   offset less the one before (or less 0):8 timestamp:8 key:field value:field
//   headerCount:4 (name:field value:field)*
// A field is length:4 and that many bytes; -1 is null.

import type { Header, Message, RecordBatch } from '@millrace/core';
import { damagedBody } from './body-format.js';
import { checkItemCount } from './limits.js';

const FIXED_RECORD_BYTES = 28;
const WORD = 2 ** 32;

export function recordBytes(batch: RecordBatch, index: number): number {
  const key = Math.max(batch.keyLengths[index] ?? 0, 0);
  let bytes = FIXED_RECORD_BYTES + key + Math.max(batch.valueLengths[index] ?? 0, 0);
  if (batch.hasHeaders(index)) {
    for (const header of batch.headersAt(index)) {
      bytes += 8 + Buffer.byteLength(header.key) + (header.value?.length ?? 0);
    }
  }
  return bytes;
}

/** A run of records, whose `recordBytes` add up to `bytes`. */
export interface Run {
  start: number;
  end: number;
  bytes: number;
}

/** The run that opens a body is led by the topic and the partition. */
export function writeRun(batch: RecordBatch, run: Run, opensBody: boolean): Buffer {
  const topic = Buffer.from(batch.topic);
  const out = Buffer.allocUnsafe(run.bytes + (opensBody ? 8 + topic.length : 0));
  let at = opensBody ? out.writeInt32BE(batch.partition, writeField(out, 0, topic)) : 0;
  let previous = opensBody ? 0 : batch.offsetAt(run.start - 1);
  for (let i = run.start; i < run.end; i++) {
    at = writeLong(out, at, batch.offsetAt(i) - previous);
    previous = batch.offsetAt(i);
    at = writeLong(out, at, batch.timestampAt(i));
    at = writeField(out, at, batch.keyAt(i));
    at = writeField(out, at, batch.valueAt(i));
    const headers = batch.headersAt(i);
    at = out.writeInt32BE(headers.length, at);
    for (const { key, value } of headers) {
      at = writeField(out, writeField(out, at, Buffer.from(key)), value);
    }
  }
  return out;
}

function writeLong(out: Buffer, at: number, value: number): number {
  // Java's Long.MAX_VALUE rounds up to 2^63 as a number, which would not fit.
  if (value >= 2 ** 63) return out.writeBigInt64BE(2n ** 63n - 1n, at);
  const high = Math.floor(value / WORD);
  return out.writeUInt32BE(value - high * WORD, out.writeInt32BE(high, at));
}

function writeField(out: Buffer, at: number, field: Buffer | null): number {
  if (!field) return out.writeInt32BE(-1, at);
  out.set(field, out.writeInt32BE(field.length, at));
  return at + 4 + field.length;
}

export function readRecords(bytes: Buffer): Message[] {
  let at = 0;
  const take = (length: number): number => {
    if (length < 0 || at + length > bytes.length) throw damagedBody('a record is not whole');
    return (at += length) - length;
  };
  const int = (): number => bytes.readInt32BE(take(4));
  const long = (): number => int() * WORD + (int() >>> 0);
  const field = (): Buffer | null => {
    const length = int();
    return length === -1 ? null : bytes.subarray(take(length), at);
  };

  const topic = field()?.toString() ?? '';
  const partition = int();
  const records: Message[] = [];
  for (let offset = 0, items = 0; at < bytes.length;) {
    offset += long();
    const [timestamp, key, value, headerCount] = [long(), field(), field(), int() >>> 0];
    checkItemCount((items += 1 + headerCount));
    const headers: Header[] = [];
    while (headers.length < headerCount) {
      headers.push({ key: field()?.toString() ?? '', value: field() });
    }
    records.push({ topic, partition, offset, timestamp, key, value, headers });
  }
  return records;
}
