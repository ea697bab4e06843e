import { COLUMN_BYTES_PER_RECORD } from '../records/columns.js';
import type { RecordBatch } from '../records/record-batch.js';

/** Roughly what a batch's own objects take on the heap. */
const BATCH_OVERHEAD_BYTES = 1024;

/** Counts what batches keep alive: all of each buffer, once, however little of it they use. */
export class HeldMemory {
  bytes = 0;
  private readonly users = new Map<ArrayBufferLike, number>();

  retain(batch: RecordBatch): void {
    const { buffer } = batch.buffer;
    const users = this.users.get(buffer) ?? 0;
    this.users.set(buffer, users + 1);
    this.bytes += ownBytes(batch) + (users === 0 ? buffer.byteLength : 0);
  }

  release(batches: readonly RecordBatch[]): void {
    for (const batch of batches) {
      const { buffer } = batch.buffer;
      const users = (this.users.get(buffer) ?? 1) - 1;
      if (users === 0) this.users.delete(buffer);
      else this.users.set(buffer, users);
      this.bytes -= ownBytes(batch) + (users === 0 ? buffer.byteLength : 0);
    }
  }
}

function ownBytes(batch: RecordBatch): number {
  return BATCH_OVERHEAD_BYTES + batch.length * COLUMN_BYTES_PER_RECORD;
}
