import type { RecordBatch, WriteContext } from '@millrace/core';

export type Reject = (batch: RecordBatch, index: number, reason: string) => void;

/** A record may make several bits, but goes to the dead letter once. */
export function rejectOnce(context: WriteContext): Reject {
  const rejected = new Set<number>();
  return (batch, index, reason) => {
    const offset = batch.offsetAt(index);
    if (rejected.has(offset)) return;
    rejected.add(offset);
    context.reject(batch, index, reason);
  };
}
