import type { Field } from './field.js';

const MIN_KEY_BYTES = 4;
const MAX_KEY_BYTES = 64;
const SLOT_COUNT = 1024;

/**
 * The bytes from a separator to a member's value, such as `"name": `, once they have proved valid.
 * Records of a topic mostly repeat their keys in order, so comparing with the key that came next
 * last time replaces scanning, decoding and looking it up.
 */
export class KnownKey {
  /** The object that it was in; undefined for those that nobody asked for. */
  scope: Field | undefined = undefined;
  field: Field | undefined = undefined;
  /** The flags of the white space among its bytes. */
  spacing = 0;
  length = 2 ** 30;
  /** The keys that came after it most lately. */
  next: KnownKey = this;
  otherNext: KnownKey = this;
  hash = 0;
  private head = 0;
  private tail = 0;
  private readonly middle: number[] = [];

  matches(words: DataView, start: number, end: number, scope: Field | undefined): boolean {
    const last = start + this.length - 4;
    if (last + 4 > end || scope !== this.scope) return false;
    if (words.getInt32(start, true) !== this.head || words.getInt32(last, true) !== this.tail) {
      return false;
    }
    for (let at = start + 4, i = 0; at < last; at += 4, i++) {
      if (words.getInt32(at, true) !== this.middle[i]) return false;
    }
    return true;
  }

  claim(hash: number): this {
    this.hash = hash;
    return this;
  }

  remember(words: DataView, start: number, end: number): void {
    this.length = end - start;
    this.head = words.getInt32(start, true);
    this.tail = words.getInt32(end - 4, true);
    for (let at = start + 4, i = 0; at < end - 4; at += 4, i++) {
      this.middle[i] = words.getInt32(at, true);
    }
  }
}

/** A fixed number of keys, by hash. A newcomer replaces whatever had its slot. */
export class KnownKeys {
  /** Stands before a document's first key, and matches nothing. */
  readonly beginning = new KnownKey();
  private readonly slots = new Array<KnownKey | undefined>(SLOT_COUNT);

  /** Where these bytes are or would be kept; undefined if they are too few or too many. */
  slotFor(words: DataView, start: number, end: number, scopeId: number): KnownKey | undefined {
    if (end - start < MIN_KEY_BYTES || end - start > MAX_KEY_BYTES) return undefined;
    let hash = scopeId;
    for (let at = start; at < end; at += 4) {
      hash = Math.imul(hash ^ words.getInt32(Math.min(at, end - 4), true), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    // Two tries, so that two keys of one layout seldom evict each other on every record.
    const first = (this.slots[hash & (SLOT_COUNT - 1)] ??= new KnownKey());
    if (first.hash === 0 || first.hash === hash) return first.claim(hash);
    return (this.slots[(hash >>> 16) & (SLOT_COUNT - 1)] ??= new KnownKey()).claim(hash);
  }
}
