import { decodeString } from './decode.js';
import type { Field, FieldTree } from './field.js';
import { KnownKey, KnownKeys } from './known-keys.js';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  INVALID,
  isDigit,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipKeyword,
  skipNumber,
  skipPlainText,
  skipString,
  spacingOf,
} from './tokens.js';

/** Checks a document in one pass, without recursion, and notes where the tree's fields lie. */
export class Scanner {
  bytes: Buffer = Buffer.alloc(0);
  /** Counts the documents. */
  document = 1;
  /** The flags of all white space between the tokens. */
  spacing = 0;
  maxDepth = 0;
  private words: DataView = new DataView(new ArrayBuffer(0));
  /** The byte that closes each container around the current one. */
  private closers = new Uint8Array(64);
  private keys = new KnownKeys();
  /** Stands in for a key that cannot be remembered. */
  private readonly oddKey = new KnownKey();
  /** Where the value starts, after `readKey`. */
  private valueStart = 0;

  constructor(private readonly tree: FieldTree) {}

  scan(bytes: Buffer, start: number, end: number): boolean {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    if (this.tree.overgrown) {
      this.tree.reset();
      this.keys = new KnownKeys();
    }
    this.document++;
    this.spacing = 0;
    this.maxDepth = 0;
    if (start >= 0 && end <= bytes.length && this.scanValues(start, end)) return true;
    this.document++;
    return false;
  }

  // One loop with its state in locals, because this is where the time of most jobs goes.
  private scanValues(start: number, end: number): boolean {
    const { bytes, words } = this;
    let at = start;
    let depth = 0;
    let closer = 0;
    let key = this.keys.beginning;
    /** Whose value comes next, if it is wanted. */
    let field: Field | undefined = this.tree.root;
    /** The innermost open container that is wanted, and its depth. */
    let open: Field | undefined;
    let openDepth = 0;

    for (;;) {
      if (at >= end) return false;
      const first = bytes[at] ?? 0;
      if (first <= 0x20) {
        const next = this.skipSpace(at, end);
        if (next === at) return false;
        at = next;
        continue;
      }
      if (field !== undefined) this.begin(field, at);

      let expectsMember = false;
      if (first === QUOTE) {
        at = skipPlainText(bytes, words, at + 1, end);
        const isPlain = at < end && bytes[at] === QUOTE;
        at = isPlain ? at + 1 : skipString(bytes, words, at, end);
        if (field !== undefined) field.escaped = !isPlain;
      } else if (isDigit(first) || first === MINUS) {
        at = skipNumber(bytes, at, end);
      } else if (first === OPEN_OBJECT || first === OPEN_ARRAY) {
        if (depth === this.closers.length) this.growClosers();
        this.closers[depth++] = closer;
        if (depth > this.maxDepth) this.maxDepth = depth;
        closer = first === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
        if (field !== undefined) {
          open = field;
          openDepth = depth;
        }
        at++;
        if ((bytes[at] ?? 0) <= 0x20) at = this.skipSpace(at, end);
        expectsMember = bytes[at] !== closer;
      } else {
        at = skipKeyword(bytes, words, at, end);
      }
      if (at === INVALID) return false;
      if (field !== undefined) field.end = at;

      while (!expectsMember) {
        if (depth === 0) return at === end || this.skipSpace(at, end) === end;
        if (at >= end) return false;
        const byte = bytes[at++];
        if (byte === COMMA) break;
        if (byte === closer) {
          if (depth === openDepth && open !== undefined) {
            open.end = at;
            open = open.parent;
            openDepth--;
          }
          closer = this.closers[--depth] ?? 0;
        } else {
          const spacing = spacingOf(byte);
          if (spacing === 0) return false;
          this.spacing |= spacing;
        }
      }

      field = undefined;
      if (closer === CLOSE_OBJECT) {
        const scope = depth === openDepth ? open : undefined;
        if (key.next.matches(words, at, end, scope)) {
          key = key.next;
          at += key.length;
        } else {
          const found = this.readKey(key, at, end, scope);
          if (found === undefined) return false;
          key = found;
          at = this.valueStart;
        }
        this.spacing |= key.spacing;
        field = key.field;
      }
    }
  }

  private begin(field: Field, start: number): void {
    field.start = start;
    if (field.document === this.document) {
      this.tree.forgetMembers(field);
      return;
    }
    field.document = this.document;
    field.memberCount = 0;
    const { parent } = field;
    if (parent !== undefined) parent.members[parent.memberCount++] = field.id;
  }

  /** Reads a key that is not the one expected, and expects it after `previous` from now on. */
  private readKey(
    previous: KnownKey,
    start: number,
    end: number,
    scope: Field | undefined,
  ): KnownKey | undefined {
    let key: KnownKey | undefined = previous.otherNext;
    if (key.matches(this.words, start, end, scope)) this.valueStart = start + key.length;
    else key = this.scanKey(start, end, scope);
    if (key !== undefined) {
      previous.otherNext = previous.next;
      previous.next = key;
    }
    return key;
  }

  private scanKey(start: number, end: number, scope: Field | undefined): KnownKey | undefined {
    const { bytes, words } = this;
    const nameStart = this.skipSpace(start, end);
    if (bytes[nameStart] !== QUOTE) return undefined;
    const nameEnd = skipString(bytes, words, nameStart + 1, end);
    if (nameEnd === INVALID) return undefined;
    const colon = this.skipSpace(nameEnd, end);
    if (colon >= end || bytes[colon] !== COLON) return undefined;
    const valueStart = (this.valueStart = this.skipSpace(colon + 1, end));

    const slot = this.keys.slotFor(words, start, valueStart, scope?.id ?? -1);
    if (slot?.length === valueStart - start && slot.matches(words, start, end, scope)) return slot;
    slot?.remember(words, start, valueStart);
    const key = slot ?? this.oddKey;
    key.scope = scope;
    key.spacing = 0;
    for (let at = start; at < valueStart; at = at === nameStart ? nameEnd : at + 1) {
      key.spacing |= spacingOf(bytes[at]);
    }
    const escaped = skipPlainText(bytes, words, nameStart + 1, end) < nameEnd - 1;
    key.field = scope && this.tree.child(scope, decodeString(bytes, nameStart, nameEnd, escaped));
    return key;
  }

  private skipSpace(start: number, end: number): number {
    let at = start;
    for (; at < end; at++) {
      const spacing = spacingOf(this.bytes[at]);
      if (spacing === 0) break;
      this.spacing |= spacing;
    }
    return at;
  }

  private growClosers(): void {
    const closers = new Uint8Array(this.closers.length * 2);
    closers.set(this.closers);
    this.closers = closers;
  }
}
