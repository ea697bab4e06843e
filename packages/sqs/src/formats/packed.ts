import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Message } from '@millrace/core';
import { MillraceError } from '@millrace/core/errors';
import { loadKey, type AesKey } from './aes-key.js';
import { base64Capacity, fromBase64 } from './base64.js';
import {
  damagedBody,
  fillBytesOf,
  type Body,
  type BodyFormat,
  type SizeOptions,
} from './body-format.js';
import { exceededOutputLimit, maxDecodedBytesOf, tooLarge, type DecodeLimit } from './limits.js';
import { envelopeBytes, seal, unseal } from './packed-envelope.js';
import { fillGzip } from './packed-gzip.js';
import { readRecords } from './packed-records.js';

export interface PackedOptions extends SizeOptions, DecodeLimit {
  /** Encrypts and authenticates each body by AES-GCM. Bodies that are not encrypted are refused. */
  key?: AesKey;
  /** Also read, but never written with: the next key before a rotation, and the last one after. */
  otherKeys?: readonly AesKey[];
}

/**
 * Many whole records a message, with keys, headers, offsets and tombstones, compressed.
 * @example
 * declare const key: Uint8Array;
 * const format = packed({ key });
 */
export function packed(options: PackedOptions = {}): BodyFormat {
  // `key: process.env.KEY` with the variable unset must not send the records in the clear.
  const key = 'key' in options ? loadKey(options.key) : undefined;
  const otherKeys = (options.otherKeys ?? []).map((other) => loadKey(other, 'Each of otherKeys'));
  const keys = key ? [key, ...otherKeys] : otherKeys;
  const maxDecodedBytes = maxDecodedBytesOf(options);

  async function decodeRecords(body: string): Promise<Message[]> {
    const { gzip, wasEncrypted } = unseal(fromBase64(body), keys);
    if (key && !wasEncrypted) {
      throw new MillraceError(
        'SQS_UNEXPECTED_FORMAT',
        'The message is not encrypted, so anyone could have written it. ' +
          'To accept such messages too, pass the key in otherKeys.',
      );
    }
    return readRecords(await unzip(gzip, maxDecodedBytes));
  }

  return {
    name: 'packed',
    fillBytes: fillBytesOf(options),
    async encode(batch, roomBytes) {
      const capacity = base64Capacity(roomBytes) - envelopeBytes(key);
      const bodies: Body[] = [];
      for (let start = 0; start < batch.length;) {
        const { gzip, end } = await fillGzip(batch, start, capacity);
        const text = seal(gzip, key).toString('base64');
        bodies.push({ text, bytes: text.length, start, end });
        start = end;
      }
      return bodies;
    },
    decode: async (body) => (await decodeRecords(body)).flatMap(({ value }) => value ?? []),
    decodeRecords,
  };
}

async function unzip(gzip: Buffer, maxOutputLength: number): Promise<Buffer> {
  try {
    return await promisify(gunzip)(gzip, { maxOutputLength, chunkSize: 256 * 1024 });
  } catch (cause) {
    if (exceededOutputLimit(cause)) throw tooLarge(maxOutputLength);
    throw damagedBody('it does not unzip', cause);
  }
}
