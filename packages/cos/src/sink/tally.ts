import type { RecordBatch } from '@millrace/core';
import type { TimeSpan } from '../archive/manifest.js';

/** Counts records, their bytes and the time that they span. */
export class Tally {
  records = 0;
  bytes = 0;
  #earliest = Infinity;
  #latest = -Infinity;

  get timeSpan(): TimeSpan {
    return this.records === 0
      ? { minTimestamp: null, maxTimestamp: null }
      : { minTimestamp: this.#earliest, maxTimestamp: this.#latest };
  }

  add({ length, timestamps, keyLengths, valueStarts, ends }: RecordBatch): void {
    let earliest = this.#earliest;
    let latest = this.#latest;
    let bytes = 0;
    for (let i = 0; i < length; i++) {
      const timestamp = timestamps[i] ?? 0;
      if (timestamp < earliest) earliest = timestamp;
      if (timestamp > latest) latest = timestamp;
      bytes += Math.max(keyLengths[i] ?? 0, 0) + (ends[i] ?? 0) - (valueStarts[i] ?? 0);
    }
    this.#earliest = earliest;
    this.#latest = latest;
    this.records += length;
    this.bytes += bytes;
  }
}
