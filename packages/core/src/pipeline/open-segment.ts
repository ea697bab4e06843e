import { RecordBatch } from '../records/record-batch.js';
import type { HeldMemory } from './held-memory.js';

const MAX_LOOSE_BATCHES = 32;
const SLACK_BYTES = 16 * 1024;
const LARGE_BYTES = 256 * 1024;

/** The records of a partition that have been read and not yet cut. */
export class OpenSegment {
  bytes = 0;
  private batches: RecordBatch[] = [];
  /** How many batches `unpin` has dealt with. */
  private settled = 0;
  private readonly memory: HeldMemory;

  constructor(memory: HeldMemory) {
    this.memory = memory;
  }

  get firstTimestamp(): number | undefined {
    return this.batches[0]?.timestampAt(0);
  }

  /** Adds records from `start` up to `end`, or until it holds `maxBytes`. Returns where it stopped. */
  add(batch: RecordBatch, start: number, end: number, maxBytes: number): number {
    const { ends, keyStarts } = batch;
    let { bytes } = this;
    let index = start;
    do bytes += (ends[index] ?? 0) - (keyStarts[index] ?? 0);
    while (++index < end && bytes < maxBytes);
    this.bytes = bytes;
    this.hold(batch.slice(start, index));
    return index;
  }

  /** For a segment that will stay open: trades pinned fetch buffers and tiny batches for one copy. */
  unpin(): void {
    const [first, ...rest] = this.batches.slice(this.settled);
    if (!first) return;
    const loose = [first, ...rest] as const;
    const used = loose.reduce((sum, batch) => sum + batch.span, 0);
    const pinned = loose.reduce((sum, batch) => sum + batch.buffer.buffer.byteLength, 0);
    if (pinned > 2 * used + SLACK_BYTES || loose.length >= MAX_LOOSE_BATCHES) {
      this.memory.release(this.batches.splice(this.settled));
      this.hold(RecordBatch.concat(loose));
    } else if (used < LARGE_BYTES) return;
    this.settled = this.batches.length;
  }

  /** Empties it. The caller releases the batches' memory. */
  take(): RecordBatch[] {
    const { batches } = this;
    this.batches = [];
    this.settled = 0;
    this.bytes = 0;
    return batches;
  }

  private hold(batch: RecordBatch): void {
    this.memory.retain(batch);
    this.batches.push(batch);
  }
}
