import { OutputBuffer } from '../output-buffer.js';

const MAX_ENTRIES = 4096;
const MAX_BYTES = 256 * 1024;
const TABLE_SIZE = MAX_ENTRIES * 2;

/** The distinct strings of a column, for as long as they are few. */
export class Dictionary {
  /** In plain encoding: each is its length in four bytes, and then its bytes. */
  readonly entries = new OutputBuffer();
  readonly #starts: number[] = [];
  /** By hash, with linear probing: an entry's index plus one. */
  readonly #table = new Uint16Array(TABLE_SIZE);

  get size(): number {
    return this.#starts.length;
  }

  /** The indexes of a page's plain values, or undefined if the dictionary would grow too large. */
  indexesOf(values: Buffer): number[] | undefined {
    const indexes: number[] = [];
    for (let start = 0; start < values.length;) {
      const end = start + 4 + values.readInt32LE(start);
      const index = this.#indexOf(values, start, end);
      if (index < 0) return undefined;
      indexes.push(index);
      start = end;
    }
    return indexes;
  }

  #indexOf(values: Buffer, start: number, end: number): number {
    let hash = 0x811c9dc5 | 0;
    for (let at = start + 4; at < end; at++) hash = Math.imul(hash ^ (values[at] ?? 0), 0x01000193);
    const entries = this.entries.reserve(0);
    let slot = (hash >>> 8) & (TABLE_SIZE - 1);
    for (let found; (found = this.#table[slot] ?? 0) !== 0; slot = (slot + 1) & (TABLE_SIZE - 1)) {
      const shift = (this.#starts[found - 1] ?? 0) - start;
      let at = start;
      while (at < end && values[at] === entries[at + shift]) at++;
      if (at === end) return found - 1;
    }
    if (this.size === MAX_ENTRIES || this.entries.length + end - start > MAX_BYTES) return -1;
    this.#table[slot] = this.#starts.push(this.entries.length);
    this.entries.append(values.subarray(start, end));
    return this.size - 1;
  }
}
