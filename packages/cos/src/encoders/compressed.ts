import { integerOption, loadCodec, MillraceError } from '@millrace/core';
import { requireMethod } from '../options.js';
import { asStock } from '../stock.js';
import type { ObjectEncoder } from './encoder.js';

export const COMPRESSIONS = {
  gzip: { extension: '.gz', contentType: 'application/gzip', maxLevel: 9 },
  zstd: { extension: '.zst', contentType: 'application/zstd', maxLevel: 22 },
} as const;

export interface CompressionOptions {
  /** From 1, the fastest. The default is the format's own: 6 for gzip and 3 for zstd. */
  level?: number;
}

/**
 * Compresses another encoder's objects with gzip, off the event loop.
 * @example
 * const encoder = gzip(lines(), { level: 1 });
 */
export function gzip(inner: ObjectEncoder, options: CompressionOptions = {}): ObjectEncoder {
  return compressed('gzip', inner, options);
}

/** Compresses another encoder's objects with Zstandard, off the event loop. */
export function zstd(inner: ObjectEncoder, options: CompressionOptions = {}): ObjectEncoder {
  return compressed('zstd', inner, options);
}

function compressed(
  codec: keyof typeof COMPRESSIONS,
  inner: ObjectEncoder,
  { level }: CompressionOptions,
): ObjectEncoder {
  requireMethod(`What ${codec} compresses`, inner, 'open', 'lines()');
  const { extension, contentType, maxLevel } = COMPRESSIONS[codec];
  if (level !== undefined && integerOption('level', level) > maxLevel) {
    throw new MillraceError('INVALID_OPTION', `${codec}'s level goes from 1 to ${maxLevel}.`);
  }
  return asStock<ObjectEncoder>(
    {
      extension: inner.extension + extension,
      contentType,
      async prepare() {
        await Promise.all([inner.prepare?.(), loadCodec(codec)]);
      },
      open(context) {
        const writer = inner.open(context);
        return {
          write: (batch) => writer.write(batch),
          async end() {
            const plain = await writer.end();
            const packed = await (await loadCodec(codec)).compress(plain, level);
            context.pool?.give(plain);
            return packed;
          },
        };
      },
    },
    inner,
  );
}
