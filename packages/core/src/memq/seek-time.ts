import { closedError } from '../kafka/network/connection-errors.js';
import type { Position, ReaderOptions, Reader } from '../transport/transport.js';
import { MAX_UNSURE_ATTEMPTS } from './persist.js';

/** Reads on from `start` to the first record at or after the time, or else to `endOffset`. */
export async function scanToTime(
  openReader: (options: ReaderOptions) => Reader,
  start: Position,
  endOffset: number,
  timestamp: number,
): Promise<number> {
  let outage: unknown;
  const reader = openReader({
    onRetry(error, attempt) {
      outage = error;
      if (attempt >= MAX_UNSURE_ATTEMPTS) void reader.close();
    },
  });
  try {
    if (start.offset < endOffset) reader.seek(start);
    for (let offset = start.offset; offset < endOffset;) {
      const [result] = await reader.next();
      if (!result) throw outage instanceof Error ? outage : closedError();
      // Whoever reads from here meets the same failure, and can choose to go past it.
      if (result.error) return offset;
      for (const batch of result.batches) {
        const index = batch.timestamps.findIndex((stamp) => stamp >= timestamp);
        if (index >= 0) return batch.offsetAt(index);
      }
      offset = result.nextOffset;
    }
    return endOffset;
  } finally {
    await reader.close();
  }
}
