import { promisify } from 'node:util';
import { crc32, deflateRaw, deflateRawSync, inflateRaw, inflateRawSync } from 'node:zlib';
import { base64Capacity, fromBase64 } from './base64.js';
import { damagedBody, fillBytesOf, type BodyFormat, type SizeOptions } from './body-format.js';
import { decodeItems, fillBins, type BinLayout } from './fill.js';
import { maxDecodedBytesOf, tooLarge, type DecodeLimit } from './limits.js';
import { EMPTY_ZIP_BYTES, readZip, writeZip, zipEntryBytes, type ZipEntry } from './zip.js';

/** Up to this, handing a value to the thread pool costs more than the work. */
const INLINE_BYTES = 16 * 1024;
/** zlib's default buffers take far longer to allocate and clear than a small value to deflate. */
const INLINE_DEFLATE = { chunkSize: 1024, memLevel: 5, windowBits: 14 };

const layout: BinLayout<ZipEntry> = {
  item(value) {
    const entryOf = (deflated: Buffer): ZipEntry => ({
      deflated,
      crc: crc32(value),
      size: value.length,
    });
    return value.length <= INLINE_BYTES
      ? entryOf(deflateRawSync(value, INLINE_DEFLATE))
      : promisify(deflateRaw)(value).then(entryOf);
  },
  size: zipEntryBytes,
  join: (entries) => writeZip(entries).toString('base64'),
};

/** KafkaToSQS's `binZip`: a zip with an entry for each value, in Base64. */
export function binZip(options: SizeOptions & DecodeLimit = {}): BodyFormat {
  const maxDecodedBytes = maxDecodedBytesOf(options);
  return {
    name: 'binZip',
    fillBytes: fillBytesOf(options),
    encode: (batch, roomBytes) =>
      fillBins(batch, base64Capacity(roomBytes) - EMPTY_ZIP_BYTES, layout),
    async decode(body) {
      const entries = readZip(fromBase64(body));
      const total = entries.reduce((sum, entry) => sum + entry.size, 0);
      if (total > maxDecodedBytes) throw tooLarge(maxDecodedBytes);
      return decodeItems(entries, inflateEntry);
    },
  };
}

async function inflateEntry({ deflated, crc, size }: ZipEntry): Promise<Buffer> {
  // The limit was checked on the declared sizes, so an entry is held to its own.
  const options = { maxOutputLength: size + 1, chunkSize: Math.max(size + 1, 64) };
  let value: Buffer;
  try {
    value =
      size <= INLINE_BYTES
        ? inflateRawSync(deflated, options)
        : await promisify(inflateRaw)(deflated, options);
  } catch (cause) {
    throw damagedBody('a zip entry does not inflate to its declared size', cause);
  }
  if (value.length === size && crc32(value) === crc) return value;
  throw damagedBody('a zip entry fails its checksum');
}
