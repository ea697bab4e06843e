import { COMPRESSIONS } from '../../compression/codec.js';
import { loadCodec } from '../../compression/load-codec.js';
import type { BatchBuilder } from '../../records/batch-builder.js';
import type { Appended, Compression } from '../../transport/transport.js';
import { At, Attribute, LENGTH_PREFIX_BYTES, MAGIC } from '../protocol/batch-format.js';
import { crc32c } from '../protocol/crc32c.js';
import { writeInt64 } from '../protocol/wire.js';

export interface Producer {
  readonly producerId: bigint;
  readonly producerEpoch: number;
}

export const NO_PRODUCER: Producer = { producerId: -1n, producerEpoch: -1 };

/** One append, from the call until the cluster's answer. */
export class PendingBatch {
  readonly count: number;
  readonly maxTimestamp: number;
  readonly deadline: number;
  readonly outcome: Promise<Appended>;
  /** Room for the header, and then the records. */
  bytes: Buffer;
  isCompressing = false;
  isInFlight = false;
  isSettled = false;
  /** An attempt at it may have been stored, although none was acknowledged. */
  mayBeStored = false;
  /** Given when it is first sent, and kept for every retry. */
  sequence: number | undefined;
  private readonly baseTimestamp: number;
  private codecNumber = 0;
  private resolve: (appended: Appended) => void = () => undefined;
  private reject: (error: unknown) => void = () => undefined;

  constructor(records: BatchBuilder, deadline: number) {
    this.count = records.length;
    this.bytes = records.bytes;
    this.baseTimestamp = records.baseTimestamp;
    this.maxTimestamp = records.maxTimestamp;
    this.deadline = deadline;
    this.outcome = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  async compress(name: Exclude<Compression, 'none'>): Promise<void> {
    this.isCompressing = true;
    const records = await (await loadCodec(name)).compress(this.bytes.subarray(At.records));
    this.bytes = Buffer.allocUnsafe(At.records + records.length);
    this.bytes.set(records, At.records);
    this.codecNumber = COMPRESSIONS.indexOf(name);
    this.isCompressing = false;
  }

  /** Writes the header, as laid out in batch-format.ts. */
  seal(producer: Producer, sequence: number, isTransactional: boolean): void {
    const { bytes } = this;
    this.sequence = sequence;
    writeInt64(bytes, At.baseOffset, 0);
    bytes.writeInt32BE(bytes.length - LENGTH_PREFIX_BYTES, At.length);
    bytes.writeInt32BE(-1, At.leaderEpoch);
    bytes.writeInt8(MAGIC, At.magic);
    bytes.writeInt16BE(
      this.codecNumber | (isTransactional ? Attribute.transactional : 0),
      At.attributes,
    );
    bytes.writeInt32BE(this.count - 1, At.lastOffsetDelta);
    writeInt64(bytes, At.baseTimestamp, this.baseTimestamp);
    writeInt64(bytes, At.maxTimestamp, this.maxTimestamp);
    bytes.writeBigInt64BE(producer.producerId, At.producerId);
    bytes.writeInt16BE(producer.producerEpoch, At.producerEpoch);
    bytes.writeInt32BE(producer === NO_PRODUCER ? -1 : sequence, At.baseSequence);
    bytes.writeInt32BE(this.count, At.count);
    bytes.writeUInt32BE(crc32c(bytes.subarray(At.attributes)), At.crc);
  }

  succeed(appended: Appended): void {
    this.isSettled = true;
    this.resolve(appended);
  }

  fail(error: unknown): void {
    this.isSettled = true;
    this.reject(error);
  }
}
