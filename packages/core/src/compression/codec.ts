import { MillraceError } from '../errors.js';

/** The compression formats that Kafka knows. */
export type CodecName = 'gzip' | 'snappy' | 'lz4' | 'zstd';

/** In the order of their numbers in Kafka's batches. */
export const COMPRESSIONS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;

/** One compression format. Large inputs do not hold up the event loop. */
export interface Codec {
  /** `level` counts for gzip (0 to 9) and zstd (1 to 22). Snappy is written raw, lz4 as a frame. */
  compress(bytes: Uint8Array, level?: number): Promise<Buffer>;
  /**
   * Rejects with `DECOMPRESSED_TOO_LARGE` rather than allocate more than `maxBytes` of output, and
   * with `CORRUPT_COMPRESSED_DATA` if the input is damaged or cut short.
   */
  decompress(bytes: Uint8Array, maxBytes: number): Promise<Buffer>;
}

/** What a format's file provides. `loadCodec` gives all their errors one shape. */
export interface Format {
  compress(bytes: Buffer, level: number | undefined): Buffer | Promise<Buffer>;
  decompress(bytes: Buffer, maxBytes: number): Buffer | Promise<Buffer>;
}

/** Up to these sizes, a trip to the thread pool costs more than it spares the event loop. */
export const INLINE_COMPRESS_BYTES = 32 * 1024;
/** For lz4 and snappy, which are far faster than gzip. */
export const INLINE_FAST_COMPRESS_BYTES = 256 * 1024;
export const INLINE_DECOMPRESS_BYTES = 1024 * 1024;

export function tooLarge(maxBytes: number): MillraceError {
  return new MillraceError(
    'DECOMPRESSED_TOO_LARGE',
    `The data expands to more than the limit of ${maxBytes} bytes. Write it in smaller pieces.`,
  );
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Expands the pieces of one input in turn, each with the room that the earlier ones left. */
export async function expandAll<Piece>(
  pieces: readonly Piece[],
  maxBytes: number,
  expand: (piece: Piece, roomBytes: number) => Buffer | Promise<Buffer>,
): Promise<Buffer> {
  const outputs: Buffer[] = [];
  let total = 0;
  for (const piece of pieces) {
    const output = await expand(piece, maxBytes - total);
    if (pieces.length === 1) return output;
    outputs.push(output);
    total += output.length;
  }
  return Buffer.concat(outputs, total);
}

const SKIPPABLE_MAGIC = 0x184d2a50;

/** Splits lz4 or zstd data into frames. Both allow skippable ones: magic:u32 length:u32 bytes. */
export function splitFrames<Frame extends { bytes: Buffer }>(
  bytes: Buffer,
  magic: number,
  readFrame: (rest: Buffer) => Frame,
): Frame[] {
  const frames: Frame[] = [];
  let position = 0;
  do {
    const found = bytes.readUInt32LE(position);
    if (found === magic) {
      const frame = readFrame(position === 0 ? bytes : bytes.subarray(position));
      frames.push(frame);
      position += frame.bytes.length;
    } else if (found >>> 4 === SKIPPABLE_MAGIC >>> 4) {
      position += 8 + bytes.readUInt32LE(position + 4);
    } else {
      throw new Error('a frame starts with the wrong bytes');
    }
  } while (position < bytes.length);
  if (position > bytes.length) throw new Error('it is cut short');
  return frames;
}

/** The first `length` bytes, all of which must be there. */
export function take(bytes: Buffer, length: number): Buffer {
  if (length > bytes.length) throw new Error('it is cut short');
  return length === bytes.length ? bytes : bytes.subarray(0, length);
}
