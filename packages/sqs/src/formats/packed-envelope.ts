// "MRP" version:1 cipher:1, then
//   cipher 0: gzip
//   cipher 1: keyId:4 nonce:12 AES-GCM(gzip) tag:16, with all before the ciphertext authenticated

import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { MillraceError } from '@millrace/core/errors';
import { KEY_ID_BYTES, wrongKey, type LoadedKey } from './aes-key.js';
import { damagedBody } from './body-format.js';

const MAGIC = Buffer.from('MRP');
const VERSION = 1;
const NO_CIPHER = 0;
const AES_GCM = 1;
const KEY_ID_AT = MAGIC.length + 2;
const NONCE_AT = KEY_ID_AT + KEY_ID_BYTES;
const NONCE_BYTES = 12;
const CIPHERTEXT_AT = NONCE_AT + NONCE_BYTES;
const TAG_BYTES = 16;

export function envelopeBytes(key: LoadedKey | undefined): number {
  return key ? CIPHERTEXT_AT + TAG_BYTES : KEY_ID_AT;
}

export function seal(gzip: Buffer, key: LoadedKey | undefined): Buffer {
  const lead = Buffer.from([...MAGIC, VERSION, key ? AES_GCM : NO_CIPHER]);
  if (!key) return Buffer.concat([lead, gzip]);
  const nonce = randomBytes(NONCE_BYTES);
  const header = Buffer.concat([lead, Buffer.from(key.id, 'hex'), nonce]);
  const cipher = createCipheriv(`aes-${key.bits}-gcm`, key.secret, nonce).setAAD(header);
  return Buffer.concat([header, cipher.update(gzip), cipher.final(), cipher.getAuthTag()]);
}

export function unseal(
  bytes: Buffer,
  keys: readonly LoadedKey[],
): { gzip: Buffer; wasEncrypted: boolean } {
  if (bytes.length < KEY_ID_AT || !MAGIC.equals(bytes.subarray(0, MAGIC.length))) {
    throw damagedBody('it does not begin as a packed body does');
  }
  const [version, cipher] = bytes.subarray(MAGIC.length, KEY_ID_AT);
  if (version !== VERSION || (cipher !== NO_CIPHER && cipher !== AES_GCM)) {
    throw new MillraceError(
      'SQS_UNKNOWN_FORMAT',
      'The message is packed in a way that this release does not know. Upgrade @millrace/sqs.',
    );
  }
  const wasEncrypted = cipher === AES_GCM;
  return { gzip: wasEncrypted ? decrypt(bytes, keys) : bytes.subarray(KEY_ID_AT), wasEncrypted };
}

function decrypt(bytes: Buffer, keys: readonly LoadedKey[]): Buffer {
  if (bytes.length < CIPHERTEXT_AT + TAG_BYTES) throw damagedBody('it is too short');
  const keyId = bytes.toString('hex', KEY_ID_AT, NONCE_AT);
  const key = keys.find(({ id }) => id === keyId);
  if (!key) throw wrongKey(keyId);
  const nonce = bytes.subarray(NONCE_AT, CIPHERTEXT_AT);
  const decipher = createDecipheriv(`aes-${key.bits}-gcm`, key.secret, nonce)
    .setAAD(bytes.subarray(0, CIPHERTEXT_AT))
    .setAuthTag(bytes.subarray(-TAG_BYTES));
  try {
    const ciphertext = bytes.subarray(CIPHERTEXT_AT, -TAG_BYTES);
    return Buffer.concat([decipher.update(ciphertext), decipher.final()]);
  } catch (cause) {
    throw damagedBody('it fails authentication', cause);
  }
}
