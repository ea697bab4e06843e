// base64(iv):base64(ciphertext), by AES-CBC with PKCS#7 padding and no MAC

import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { MillraceError } from '@millrace/core/errors';
import { loadKey, type AesKey, type LoadedKey } from './aes-key.js';
import { fromBase64 } from './base64.js';
import { commaSeparated, unBin } from './bin-base64.js';
import { damagedBody, fillBytesOf, type BodyFormat, type SizeOptions } from './body-format.js';
import { decodeItems, fillBins } from './fill.js';

const BLOCK_BYTES = 16;

export interface AesOptions {
  key: AesKey;
}

/** KafkaToSQS's `AES`: one encrypted value a message. It detects no tampering; `packed` does. */
export function aes(options: AesOptions): BodyFormat {
  const key = loadKey(options.key);
  const layout = commaSeparated((value) => encryptItem(value, key));
  return {
    name: 'aes',
    keyId: key.id,
    // A bin with no room takes one item.
    encode: (batch) => fillBins(batch, 0, layout),
    decode: (body) => decodeItems([body], (item) => decryptItem(item, key)),
  };
}

/** KafkaToSQS's `binAES`: encrypted values joined by commas. It detects no tampering. */
export function binAes(options: AesOptions & SizeOptions): BodyFormat {
  const key = loadKey(options.key);
  const layout = commaSeparated((value) => encryptItem(value, key));
  return {
    name: 'binAes',
    keyId: key.id,
    fillBytes: fillBytesOf(options),
    encode: (batch, roomBytes) => fillBins(batch, roomBytes, layout),
    decode: async (body) => decodeItems(unBin(body), (item) => decryptItem(item, key)),
  };
}

/**
 * Decrypts an `aes` body, or one item of a `binAes` body, to text. For bytes, use `format.decode`.
 * @example
 * declare const body: string, key: string;
 * const texts = unBin(body).map((item) => decrypt(item, key));
 */
export function decrypt(item: string, key: AesKey): string {
  return decryptItem(item, loadKey(key)).toString();
}

function encryptItem(value: Buffer, { bits, secret }: LoadedKey): string {
  const iv = randomBytes(BLOCK_BYTES);
  const cipher = createCipheriv(`aes-${bits}-cbc`, secret, iv);
  const ciphertext = Buffer.concat([cipher.update(value), cipher.final()]);
  return `${iv.toString('base64')}:${ciphertext.toString('base64')}`;
}

function decryptItem(item: string, { bits, secret }: LoadedKey): Buffer {
  const [iv, ciphertext, extra] = item.split(':', 3).map(fromBase64);
  if (iv?.length !== BLOCK_BYTES || !ciphertext?.length || extra) {
    throw damagedBody('it is not an IV and a ciphertext with a colon between them');
  }
  if (ciphertext.length % BLOCK_BYTES !== 0) throw damagedBody('its last AES block is not whole');
  const decipher = createDecipheriv(`aes-${bits}-cbc`, secret, iv);
  try {
    return Buffer.concat([decipher.update(ciphertext), decipher.final()]);
  } catch (cause) {
    throw new MillraceError(
      'SQS_WRONG_KEY',
      "The message does not decrypt. Check that the key is the sender's; if so, it was cut or changed.",
      { cause },
    );
  }
}
