import { RecordBatch } from '../records/record-batch.js';
import type { Position, Reader, ReadProgress, ReadResult } from '../transport/transport.js';

/** Each stands for a whole object, so a backlog of them is better left in Kafka. */
const MAX_NOTIFICATIONS_PER_READ = 256;

/** The next few notifications of one partition. */
export class NotificationQueue {
  private readonly results: ReadResult[] = [];
  /** Where to read from once the queue is empty, if the partition is stopped. */
  private restartAt: Position | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly start: Position & { readonly topicId?: string },
  ) {
    this.restartAt = start;
  }

  get isEmpty(): boolean {
    return this.results.length === 0;
  }

  /** Asks Kafka for more, if all have been taken. */
  refill(): void {
    if (!this.isEmpty) return;
    if (this.restartAt) this.reader.seek(this.restartAt);
    else this.reader.resume(this.start);
    this.restartAt = undefined;
  }

  add(result: ReadResult): void {
    if (this.restartAt) return;
    this.results.push(result.error ? result : this.headOf(result));
    if (this.results.length > 1) this.reader.pause(this.start);
  }

  take(): ReadResult | undefined {
    return this.results.shift();
  }

  /** A copy, so that a slow partition keeps no fetch buffer alive. */
  private headOf(result: ReadProgress): ReadProgress {
    const [first, ...rest] = result.batches;
    if (!first) return result;
    const all = RecordBatch.concat([first, ...rest]);
    if (all.length <= MAX_NOTIFICATIONS_PER_READ) return { ...result, batches: [all] };
    const offset = all.offsetAt(MAX_NOTIFICATIONS_PER_READ);
    this.reader.stop(this.start);
    this.restartAt = { ...this.start, offset, leaderEpoch: result.leaderEpoch };
    return {
      ...result,
      batches: [RecordBatch.concat([all.slice(0, MAX_NOTIFICATIONS_PER_READ)])],
      nextOffset: offset,
    };
  }
}
