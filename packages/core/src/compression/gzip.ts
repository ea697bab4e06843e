import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { hasCode } from '../errors.js';
import { INLINE_COMPRESS_BYTES, INLINE_DECOMPRESS_BYTES, type Format } from './codec.js';
import { compressorChunkSize, zlibLimits } from './zlib-limits.js';

const gzipInPool = promisify(zlib.gzip);
const gunzipInPool = promisify(zlib.gunzip);

export const gzip: Format = {
  compress(bytes, level) {
    const options = { level, chunkSize: compressorChunkSize(bytes.length) };
    const run = bytes.length <= INLINE_COMPRESS_BYTES ? zlib.gzipSync : gzipInPool;
    return run(bytes, options);
  },

  decompress(bytes, maxBytes) {
    // The trailer gives the last member's size, which is only a hint.
    const expectedBytes = Math.max(bytes.readUInt32LE(bytes.length - 4), bytes.length);
    if (expectedBytes <= INLINE_DECOMPRESS_BYTES) {
      try {
        const limit = Math.min(maxBytes, INLINE_DECOMPRESS_BYTES);
        return zlib.gunzipSync(bytes, zlibLimits(expectedBytes, limit));
      } catch (error) {
        if (!hasCode(error, 'ERR_BUFFER_TOO_LARGE')) throw error;
      }
    }
    const chunkBytes = Math.max(expectedBytes, INLINE_DECOMPRESS_BYTES);
    return gunzipInPool(bytes, zlibLimits(chunkBytes, maxBytes));
  },
};
