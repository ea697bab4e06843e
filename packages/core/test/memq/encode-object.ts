import { crc32 } from 'node:zlib';
import { loadCodec, type RecordInput } from '../../src/index.js';
import { toHeaderList } from '../../src/records/headers.js';

const CODECS = ['none', 'gzip', 'zstd'] as const;

export interface MemqMessage {
  records: RecordInput[];
  codec?: (typeof CODECS)[number];
}

export function int(bytes: 1 | 2 | 4, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeIntBE(value, 0, bytes);
  return buffer;
}

/** The bytes, after their length. */
export function sized(lengthBytes: 1 | 2 | 4, ...parts: (Uint8Array | string)[]): Buffer {
  const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([int(lengthBytes, bytes.length), bytes]);
}

function encodeRecord({ key, value, headers, timestamp }: RecordInput): Buffer {
  const time = Buffer.alloc(8);
  time.writeBigInt64BE(BigInt(timestamp));
  const fields = toHeaderList(headers).flatMap((header) => [
    sized(2, header.key),
    sized(2, header.value ?? ''),
  ]);
  const id = timestamp % 2 ? 'an id' : '';
  return Buffer.concat([
    sized(2, time, sized(1, id), sized(2, ...fields)),
    sized(4, key ?? ''),
    sized(4, value ?? ''),
  ]);
}

async function encodeMessage({ records, codec = 'none' }: MemqMessage): Promise<Buffer> {
  const plain = Buffer.concat(records.map(encodeRecord));
  const body = codec === 'none' ? plain : await (await loadCodec(codec)).compress(plain);
  const producer = sized(2, sized(1, Buffer.from([127, 0, 0, 1])), Buffer.alloc(16));
  const checks = [int(4, crc32(body) | 0), int(1, CODECS.indexOf(codec)), int(4, records.length)];
  return Buffer.concat([int(2, 40), int(2, 100), producer, ...checks, sized(4, body)]);
}

export async function encodeObject(messages: MemqMessage[]): Promise<Buffer> {
  const encoded = await Promise.all(messages.map(encodeMessage));
  let position = 8 + 12 * encoded.length;
  const index = encoded.flatMap(({ length }, i) => [i, (position += length) - length, length]);
  return Buffer.concat([
    sized(4, Buffer.concat([encoded.length, ...index].map((value) => int(4, value)))),
    ...encoded,
  ]);
}
