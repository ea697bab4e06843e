import { setImmediate } from 'node:timers/promises';
import type { RecordBatch } from '@millrace/core';
import { CHUNK_ROWS } from '../scan/cell.js';

const SLICE_MS = 5;

/** Works on the main thread, and gives the event loop regular turns. */
export class TimeSlicer {
  private workedMs = 0;

  async forEachChunk(
    batch: RecordBatch,
    work: (start: number, end: number) => void,
  ): Promise<void> {
    for (let start = 0; start < batch.length; start += CHUNK_ROWS) {
      const began = performance.now();
      work(start, Math.min(start + CHUNK_ROWS, batch.length));
      this.workedMs += performance.now() - began;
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
