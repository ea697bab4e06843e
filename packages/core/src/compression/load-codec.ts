import { hasCode, integerOption, messageOf, MillraceError } from '../errors.js';
import { asBuffer, tooLarge, type Codec, type CodecName, type Format } from './codec.js';

const LOADERS: Record<CodecName, () => Promise<Format>> = {
  gzip: async () => (await import('./gzip.js')).gzip,
  snappy: async () => (await import('./snappy.js')).snappy,
  lz4: async () => (await import('./lz4.js')).lz4,
  zstd: async () => (await import('./zstd.js')).loadZstd(),
};

const loaded = new Map<CodecName, Promise<Codec>>();

/**
 * Loads a compression format's library, once.
 * @example
 * const zstd = await loadCodec('zstd');
 * const packed = await zstd.compress(Buffer.from('hello'));
 * await zstd.decompress(packed, 1024);
 */
export function loadCodec(name: CodecName): Promise<Codec> {
  let codec = loaded.get(name);
  if (!codec) loaded.set(name, (codec = load(name)));
  return codec;
}

async function load(name: CodecName): Promise<Codec> {
  if (!Object.hasOwn(LOADERS, name)) {
    throw new MillraceError(
      'INVALID_OPTION',
      `There is no compression called "${name}". Use one of ${Object.keys(LOADERS).join(', ')}.`,
    );
  }
  const format = await LOADERS[name]();
  return {
    compress: async (bytes, level) => format.compress(asBuffer(bytes), level),
    async decompress(bytes, maxBytes) {
      integerOption('maxBytes', maxBytes, 0);
      try {
        const output = await format.decompress(asBuffer(bytes), maxBytes);
        if (output.length > maxBytes) throw tooLarge(maxBytes);
        return output;
      } catch (cause) {
        if (hasCode(cause, 'DECOMPRESSED_TOO_LARGE') || hasCode(cause, 'ERR_BUFFER_TOO_LARGE')) {
          throw tooLarge(maxBytes);
        }
        const reason = cause instanceof RangeError ? 'it is cut short' : messageOf(cause);
        throw new MillraceError(
          'CORRUPT_COMPRESSED_DATA',
          `The data is not valid ${name}: ${reason}.`,
          {
            cause,
          },
        );
      }
    },
  };
}
