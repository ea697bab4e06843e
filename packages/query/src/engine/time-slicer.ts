import { setImmediate } from 'node:timers/promises';
import type { RecordBatch } from '@millrace/core';
import { CHUNK_ROWS } from '../scan/cell.js';

const SLICE_MS = 5;
const MIN_ROWS = 8;

/** Works on the main thread, and gives the event loop regular turns. */
export class TimeSlicer {
  private workedMs = 0;
  /** Fewer than a chunk holds while records are costly, or their cost is not yet known. */
  private rows = MIN_ROWS;

  expectOtherCost(): void {
    this.rows = MIN_ROWS;
  }

  async forEachChunk(
    batch: RecordBatch,
    work: (start: number, end: number) => void,
  ): Promise<void> {
    for (let start = 0, end; start < batch.length; start = end) {
      end = Math.min(start + this.rows, batch.length);
      const began = performance.now();
      work(start, end);
      const tookMs = performance.now() - began;
      const rowsPerSlice = Math.floor(((end - start) * SLICE_MS) / tookMs);
      this.rows = Math.max(Math.min(rowsPerSlice, 2 * this.rows, CHUNK_ROWS), MIN_ROWS);
      this.workedMs += tookMs;
      if (this.workedMs >= SLICE_MS) await this.rest();
    }
  }

  /** Takes all the steps, and gives the milliseconds that they took. */
  async complete(steps: Iterable<void>): Promise<number> {
    const iterator = steps[Symbol.iterator]();
    for (let totalMs = 0; ;) {
      const began = performance.now();
      const { done } = iterator.next();
      const tookMs = performance.now() - began;
      totalMs += tookMs;
      this.workedMs += tookMs;
      if (done) return totalMs;
      if (this.workedMs >= SLICE_MS) await this.rest();
    }
  }

  private rest(): Promise<void> {
    this.workedMs = 0;
    return setImmediate();
  }
}
