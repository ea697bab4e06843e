// V8 starts a full collection for every few tens of megabytes of new buffers, which on a backlog is
// over a third of all work. So a large buffer counts the claims on it, and is used again once each
// has been settled. Nobody has to settle: a buffer with an open claim is left to the collector.

import type { RecordBatch } from './record-batch.js';

const MIN_BYTES = 128 * 1024;
const MAX_FREE_BUFFERS = 64;
const MAX_WASTE = 1.25;

/** For each buffer that was handed out here. */
const openClaims = new WeakMap<ArrayBufferLike, number>();
/** Held weakly, so an idle process keeps none. */
let free: WeakRef<ArrayBufferLike>[] = [];

/** As `Buffer.allocUnsafe`. */
export function allocateRecyclable(bytes: number): Buffer {
  if (bytes < MIN_BYTES) return Buffer.allocUnsafe(bytes);
  const index = free.findLastIndex((reference) => {
    const size = reference.deref()?.byteLength ?? 0;
    return size >= bytes && size <= bytes * MAX_WASTE;
  });
  const reused = index < 0 ? undefined : free.splice(index, 1)[0]?.deref();
  // A little extra lets it serve the next reply, which is never of just the same size.
  const memory = reused ?? Buffer.allocUnsafeSlow(Math.ceil(bytes * 1.02)).buffer;
  openClaims.set(memory, 0);
  return Buffer.from(memory, 0, bytes);
}

/** Does nothing for memory from elsewhere. */
export function claim({ buffer }: ArrayBufferView, count = 1): void {
  const open = openClaims.get(buffer);
  if (open !== undefined) openClaims.set(buffer, open + count);
}

/** Promises that what was claimed is read no more. Does nothing for memory that nobody claimed. */
export function settle({ buffer }: ArrayBufferView, count = 1): void {
  const open = openClaims.get(buffer);
  if (!open) return;
  openClaims.set(buffer, open - count);
  if (open === count) free = [...free.slice(1 - MAX_FREE_BUFFERS), new WeakRef(buffer)];
}

/** Each record claims its bytes and its columns, so a batch can be settled slice by slice. */
export function claimRecords(batch: RecordBatch): void {
  claim(batch.buffer, batch.length);
  claim(batch.offsets, batch.length);
}

/** At most once for any record. */
export function settleRecords(batch: RecordBatch): void {
  settle(batch.buffer, batch.length);
  settle(batch.offsets, batch.length);
}
