import { MillraceError } from '../errors.js';
import type { RecordBatch } from '../records/record-batch.js';
import type { PipelineEvents } from './events.js';
import { segmentOf } from './segment.js';
import type { Segment } from './sink.js';

/** What was thrown may quote the record, so events and counts get only this. */
const TRANSFORM_REASON = 'the transform threw';

/** The records that one attempt at a segment has set aside. */
export class Rejects {
  private readonly reasons = new Map<number, string>();
  private readonly untransformed = new Set<number>();

  get size(): number {
    return this.reasons.size;
  }

  add(offset: number, reason: string): void {
    if (!this.reasons.has(offset)) this.reasons.set(offset, reason);
  }

  addUntransformed(offset: number, thrown: string): void {
    this.untransformed.add(offset);
    this.add(offset, `${TRANSFORM_REASON}: ${thrown}`);
  }

  /** The same range as the segment, with only the rejected records, each as it was when rejected. */
  toSegment(read: Segment, transformed: Segment): Segment {
    const fromRead = finder(read);
    const fromTransformed = finder(transformed);
    const runs: { batch: RecordBatch; indexes: number[] }[] = [];
    for (const offset of Float64Array.from(this.reasons.keys()).sort()) {
      const batch = this.untransformed.has(offset) ? fromRead(offset) : fromTransformed(offset);
      const index = batch?.indexFrom(offset) ?? 0;
      if (batch?.offsets[index] !== offset) {
        const what = `A sink rejected offset ${offset}, which is not in segment ${read.id}.`;
        throw new MillraceError('SINK_MISUSE', `${what} Pass reject a batch of that segment.`);
      }
      const run = runs.at(-1);
      if (run?.batch === batch) run.indexes.push(index);
      else runs.push({ batch, indexes: [index] });
    }
    const batches = runs.map(({ batch, indexes }) => batch.select(indexes));
    return segmentOf({ ...read, batches, rejectReasons: this.reasons });
  }

  summary({ topic, partition }: Segment): Iterable<PipelineEvents['rejected']> {
    const byReason = new Map<string, PipelineEvents['rejected']>();
    for (const [offset, given] of this.reasons) {
      const reason = this.untransformed.has(offset) ? TRANSFORM_REASON : given;
      const entry = byReason.get(reason);
      if (entry) entry.count++;
      else byReason.set(reason, { topic, partition, reason, count: 1, firstOffset: offset });
    }
    return byReason.values();
  }
}

/** Finds the batch that would hold each of an ascending series of offsets. */
function finder({ batches }: Segment): (offset: number) => RecordBatch | undefined {
  let next = 0;
  return (offset) => {
    while ((batches[next]?.offsets.at(-1) ?? Infinity) < offset) next++;
    return batches[next];
  };
}
