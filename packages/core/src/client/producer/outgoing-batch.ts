import { MillraceError } from '../../errors.js';
import { BatchBuilder, type RecordInput } from '../../records/batch-builder.js';
import type { Appended } from '../../transport/transport.js';
import type { MessageId } from './messages.js';
import type { SendCall } from './send-call.js';

/** About what a record's id, promise and call take on the heap. */
export const RECORD_OVERHEAD_BYTES = 256;

/** Records for one partition, and the calls that wait for them. */
export class OutgoingBatch {
  readonly builder: BatchBuilder;
  readonly openedAt: number;
  /** It is half of a batch that was refused, and may hold the cause. */
  isSuspect = false;
  hasKeyless = false;
  private readonly ids: MessageId[] = [];
  private readonly calls: SendCall[] = [];

  constructor(expectedBytes: number, openedAt: number) {
    this.openedAt = openedAt;
    this.builder = new BatchBuilder(expectedBytes);
  }

  get length(): number {
    return this.ids.length;
  }

  /** What it counts for against `maxBufferedBytes`. */
  get cost(): number {
    return this.builder.byteLength + this.length * RECORD_OVERHEAD_BYTES;
  }

  /** False if the record would take the batch past `maxBytes`. */
  add(record: RecordInput, id: MessageId, call: SendCall, maxBytes: number): boolean {
    if (!this.builder.append(record, maxBytes)) return false;
    if (record.key === null) this.hasKeyless = true;
    this.ids.push(id);
    this.calls.push(call);
    return true;
  }

  acknowledge({ baseOffset, logAppendTime }: Appended): void {
    const { ids, calls } = this;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as MessageId;
      id.offset = baseOffset + i;
      if (logAppendTime !== undefined) id.timestamp = logAppendTime;
      calls[i]?.settleOne();
    }
  }

  fail(error: unknown): void {
    this.ids.forEach((id, i) => this.calls[i]?.fail(id, error));
  }

  halves(): OutgoingBatch[] {
    const records = this.builder.build({ topic: '', partition: 0 });
    const first = new OutgoingBatch(this.builder.byteLength >>> 1, this.openedAt);
    const second = new OutgoingBatch(this.builder.byteLength >>> 1, this.openedAt);
    this.ids.forEach((id, i) => {
      const { key, value, headers, timestamp } = records.at(i);
      const half = i < this.length / 2 ? first : second;
      half.add({ key, value, headers, timestamp }, id, this.calls[i] as SendCall, Infinity);
    });
    first.isSuspect = second.isSuspect = true;
    return [first, second];
  }
}

/** Names the record by its place and sizes. Its key may be personal data, so that stays out. */
export function tooLargeError(
  { topic, partition }: { topic: string; partition: number },
  bytes: number,
  remedy: string,
  cause?: unknown,
): MillraceError {
  return new MillraceError(
    'RECORD_TOO_LARGE',
    `A record of about ${bytes} bytes is too large for ${topic} partition ${partition}, and was ` +
      `not stored. Make it smaller, or ${remedy}.`,
    { cause },
  );
}
