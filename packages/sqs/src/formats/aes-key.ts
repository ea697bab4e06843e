import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import { MillraceError } from '@millrace/core/errors';

/** 16, 24 or 32 bytes. Text stands for its UTF-8 bytes; no key is derived from it. */
export type AesKey = string | Uint8Array;

export const KEY_ID_BYTES = 4;

export interface LoadedKey {
  /** Shows nothing when logged. */
  secret: KeyObject;
  bits: 128 | 192 | 256;
  /** In hex. */
  id: string;
}

export function loadKey(key: AesKey | undefined, name = 'key'): LoadedKey {
  const bytes = typeof key === 'string' ? Buffer.from(key) : key;
  const bits = ArrayBuffer.isView(bytes) ? bytes.byteLength * 8 : undefined;
  if (!bytes || (bits !== 128 && bits !== 192 && bits !== 256)) {
    const given = bits === undefined ? 'is neither text nor bytes' : `has ${bits / 8}`;
    throw new MillraceError(
      'SQS_INVALID_KEY',
      `${name} must have 16, 24 or 32 bytes (text counts as UTF-8), but ${given}.`,
    );
  }
  const secret = createSecretKey(bytes);
  const id = createHmac('sha256', secret).update('millrace key id').digest();
  return { secret, bits, id: id.toString('hex', 0, KEY_ID_BYTES) };
}

export function wrongKey(neededId: string): MillraceError {
  return new MillraceError(
    'SQS_WRONG_KEY',
    `The message was encrypted with a key that was not given (its id is ${neededId}). ` +
      "Pass the sender's key as key, or in otherKeys.",
  );
}
