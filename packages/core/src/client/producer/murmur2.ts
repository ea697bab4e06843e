import type { Bytes } from '../../records/message.js';

const SEED = 0x9747b28c;
const MULTIPLIER = 0x5bd1e995;

/** Holds the UTF-8 of a short key, so that hashing it allocates nothing. */
const scratch = Buffer.allocUnsafeSlow(1024);

/**
 * The partition that Kafka's Java producer picks for a key.
 * @example
 * partitionForKey('customer-7', 12);
 */
export function partitionForKey(key: Bytes, partitionCount: number): number {
  let hash: number;
  if (typeof key !== 'string') hash = murmur2(key, key.length);
  else if (key.length * 3 <= scratch.length) hash = murmur2(scratch, scratch.write(key));
  else hash = murmur2(Buffer.from(key), Buffer.byteLength(key));
  return (hash & 0x7fffffff) % partitionCount;
}

function murmur2(bytes: Uint8Array, length: number): number {
  let hash = SEED ^ length;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    const low = (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8);
    const high = ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24);
    const word = Math.imul(low | high, MULTIPLIER);
    hash = Math.imul(hash, MULTIPLIER) ^ Math.imul(word ^ (word >>> 24), MULTIPLIER);
  }
  if (at < length) {
    for (let shift = 0; at < length; shift += 8) hash ^= (bytes[at++] ?? 0) << shift;
    hash = Math.imul(hash, MULTIPLIER);
  }
  hash = Math.imul(hash ^ (hash >>> 13), MULTIPLIER);
  return hash ^ (hash >>> 15);
}
