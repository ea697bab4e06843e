import { constants as bufferConstants } from 'node:buffer';
import { constants } from 'node:zlib';

const MAX_CHUNK_BYTES = 4 * 1024 * 1024;

/** Options for node:zlib that cap its output, and let the expected size fit one allocation. */
export function zlibLimits(
  expectedBytes: number,
  maxBytes: number,
): { chunkSize: number; maxOutputLength: number } {
  // With a byte to spare, zlib sees the end without asking for another chunk.
  const chunkSize = Math.min(expectedBytes, maxBytes, MAX_CHUNK_BYTES) + 1;
  return {
    chunkSize: Math.max(chunkSize, constants.Z_MIN_CHUNK),
    maxOutputLength: Math.min(Math.max(maxBytes, 1), bufferConstants.MAX_LENGTH),
  };
}

/** Chunks for a compressor, large enough that its trips to the thread pool are few. */
export function compressorChunkSize(inputBytes: number): number {
  return Math.min(Math.max(inputBytes >>> 2, 1024), MAX_CHUNK_BYTES);
}
