// frame: magic:u32 flags:u8 blockSize:u8 [contentSize:u64] [dictionary:u32] check:u8
//        blocks 0:u32 [checksum:u32]
// block: length:u32 (top bit: stored as is) bytes [checksum:u32]

import type * as Lz4 from 'lz4-napi';
import {
  expandAll,
  INLINE_FAST_COMPRESS_BYTES,
  INLINE_DECOMPRESS_BYTES,
  splitFrames,
  take,
  tooLarge,
  type Format,
} from './codec.js';
import { requireInstalled } from './require-installed.js';

const { compressFrame, compressFrameSync, decompressFrame, decompressFrameSync } = requireInstalled(
  'lz4-napi',
) as typeof Lz4;

const MAGIC = 0x184d2204;
const HAS_DICTIONARY = 0x01;
const HAS_CHECKSUM = 0x04;
const HAS_CONTENT_SIZE = 0x08;
const HAS_BLOCK_CHECKSUMS = 0x10;
const STORED = 0x80000000;
const MAX_EXPANSION = 255;

interface Frame {
  bytes: Buffer;
  blocks: { start: number; end: number; isStored: boolean }[];
  /** No output can be larger. */
  boundBytes: number;
}

export const lz4: Format = {
  compress: (bytes) =>
    (bytes.length <= INLINE_FAST_COMPRESS_BYTES ? compressFrameSync : compressFrame)(bytes),

  decompress(bytes, maxBytes) {
    const frames = splitFrames(bytes, MAGIC, readFrame);
    const boundBytes = frames.reduce((sum, frame) => sum + frame.boundBytes, 0);
    const run = boundBytes <= INLINE_DECOMPRESS_BYTES ? decompressFrameSync : decompressFrame;
    return expandAll(frames, maxBytes, (frame, roomBytes) => {
      // The library takes no limit, so a frame that might pass ours is measured first.
      if (frame.boundBytes > roomBytes && measure(frame) > roomBytes) throw tooLarge(maxBytes);
      return run(frame.bytes);
    });
  },
};

function readFrame(bytes: Buffer): Frame {
  const flags = bytes.readUInt8(4);
  const maxBlockBytes = 256 * 4 ** ((bytes.readUInt8(5) >> 4) & 7);
  const blocks: Frame['blocks'] = [];
  let boundBytes = 0;
  let position = 7 + (flags & HAS_CONTENT_SIZE ? 8 : 0) + (flags & HAS_DICTIONARY ? 4 : 0);
  for (let word; (word = bytes.readUInt32LE(position)) !== 0;) {
    const isStored = word >= STORED;
    const length = word % STORED;
    const start = position + 4;
    blocks.push({ start, end: start + length, isStored });
    boundBytes += isStored ? length : Math.min(length * MAX_EXPANSION, maxBlockBytes);
    position = start + length + (flags & HAS_BLOCK_CHECKSUMS ? 4 : 0);
  }
  return { bytes: take(bytes, position + (flags & HAS_CHECKSUM ? 8 : 4)), blocks, boundBytes };
}

// sequence: token:u8 (literals:4 match:4) [more literals] literals [distance:u16 [more match]]
function measure({ bytes, blocks }: Frame): number {
  let size = 0;
  let position = 0;
  const extend = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15; more;) {
      const byte = bytes[position++] ?? 0;
      length += byte;
      more = byte === 255;
    }
    return length;
  };
  for (const { start, end, isStored } of blocks) {
    if (isStored) size += end - start;
    for (position = start; !isStored && position < end;) {
      const token = bytes[position++] ?? 0;
      const literals = extend(token >> 4);
      size += literals;
      position += literals + 2;
      if (position <= end) size += extend(token & 15) + 4;
    }
  }
  return size;
}
