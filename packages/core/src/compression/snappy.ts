// raw:    length:uvarint elements
// xerial: 82 'SNAPPY' 00, version:int32, compatible:int32, then each chunk as length:int32 raw

import type * as Snappy from 'snappy';
import {
  expandAll,
  INLINE_FAST_COMPRESS_BYTES,
  INLINE_DECOMPRESS_BYTES,
  take,
  tooLarge,
  type Format,
} from './codec.js';
import { requireInstalled } from './require-installed.js';

const { compress, compressSync, uncompress, uncompressSync } = requireInstalled(
  'snappy',
) as typeof Snappy;

const XERIAL_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_BYTES = 16;
/** The densest element copies 64 bytes with 3. */
const MAX_EXPANSION = 22;

export const snappy: Format = {
  compress: (bytes) =>
    (bytes.length <= INLINE_FAST_COMPRESS_BYTES ? compressSync : compress)(bytes),

  decompress(bytes, maxBytes) {
    const chunks = isXerial(bytes, 0) ? xerialChunks(bytes) : [bytes];
    const total = chunks.reduce((sum, chunk) => sum + declaredLength(chunk), 0);
    if (total > maxBytes) throw tooLarge(maxBytes);
    const run = total <= INLINE_DECOMPRESS_BYTES ? uncompressSync : uncompress;
    return expandAll(chunks, maxBytes, (chunk) => run(chunk) as Buffer | Promise<Buffer>);
  },
};

function isXerial(bytes: Buffer, at: number): boolean {
  return bytes[at] === 0x82 && XERIAL_MAGIC.equals(bytes.subarray(at, at + XERIAL_MAGIC.length));
}

function xerialChunks(bytes: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let position = 0; position < bytes.length;) {
    // Streams may follow one another, each with its header.
    if (isXerial(bytes, position)) {
      position += take(bytes.subarray(position), XERIAL_HEADER_BYTES).length;
    } else {
      const chunk = take(bytes.subarray(position + 4), bytes.readUInt32BE(position));
      chunks.push(chunk);
      position += 4 + chunk.length;
    }
  }
  return chunks;
}

function declaredLength(chunk: Buffer): number {
  let length = 0;
  for (let i = 0; i < 5; i++) {
    const byte = chunk.readUInt8(i);
    length += (byte & 127) * 128 ** i;
    if (byte < 128 && length <= chunk.length * MAX_EXPANSION) return length;
    if (byte < 128) break;
  }
  throw new Error('it declares a length that it cannot hold');
}
