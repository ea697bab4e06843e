import {
  fieldLength,
  fieldSize,
  headersSize,
  toHeaderList,
  writeField,
  writeHeaders,
} from './headers.js';
import type { Bytes, HeadersInput, TopicPartition } from './message.js';
import type { RecordBatch } from './record-batch.js';
import { indexRecords } from './record-indexer.js';
import { varintSize, writeVarint } from './varint.js';

/** Left free before the records, so that Kafka's batch header is written without a copy. */
export const BATCH_HEADER_BYTES = 61;

export interface RecordInput {
  key?: Bytes | null;
  value: Bytes | null;
  headers?: HeadersInput;
  timestamp: number;
  /** Must ascend. By default, one more than the previous record's, from 0. */
  offset?: number;
}

/**
 * Writes plain values as Kafka's records, to be produced or read as a `RecordBatch`.
 * @example
 * const builder = new BatchBuilder();
 * builder.append({ value: 'hello', timestamp: Date.now() });
 * const batch = builder.build({ topic: 'greetings', partition: 0 });
 */
export class BatchBuilder {
  private buffer: Buffer;
  private position = BATCH_HEADER_BYTES;
  private count = 0;
  private firstOffset = 0;
  private nextOffset = 0;
  private firstTimestamp = 0;
  private latestTimestamp = -1;

  /** The buffer starts with room for `expectedBytes` of records, and grows. */
  constructor(expectedBytes = 1024) {
    this.buffer = Buffer.allocUnsafe(BATCH_HEADER_BYTES + expectedBytes);
  }

  get length(): number {
    return this.count;
  }

  /** The size as one of Kafka's uncompressed batches. */
  get byteLength(): number {
    return this.position;
  }

  /** `BATCH_HEADER_BYTES` that a transport may write to, and then the records. */
  get bytes(): Buffer {
    return this.buffer.subarray(0, this.position);
  }

  get baseTimestamp(): number {
    return this.firstTimestamp;
  }

  get maxTimestamp(): number {
    return this.latestTimestamp;
  }

  /** Returns false, and adds nothing, if the record would take `byteLength` past `maxBytes`. */
  append(record: RecordInput, maxBytes = Infinity): boolean {
    const { key = null, value, timestamp, offset = this.nextOffset } = record;
    if (!Number.isSafeInteger(timestamp) || !(offset >= this.nextOffset)) {
      throw new RangeError(
        `Timestamps must be whole milliseconds and offsets must ascend, but a record has ` +
          `timestamp ${timestamp} and offset ${offset}.`,
      );
    }
    const timestampDelta = this.count === 0 ? 0 : timestamp - this.firstTimestamp;
    const offsetDelta = this.count === 0 ? 0 : offset - this.firstOffset;
    const headers = toHeaderList(record.headers);
    const keyLength = fieldLength(key);
    const valueLength = fieldLength(value);
    const prefixSize = 1 + varintSize(timestampDelta) + varintSize(offsetDelta);
    const suffixSize = headers.length === 0 ? 1 : headersSize(headers);
    const size = prefixSize + fieldSize(keyLength) + fieldSize(valueLength) + suffixSize;
    const end = this.position + varintSize(size) + size;
    if (end > maxBytes) return false;
    if (end > this.buffer.length) this.grow(Math.min(Math.max(end, this.position * 4), maxBytes));

    const { buffer } = this;
    let position = writeVarint(buffer, this.position, size);
    buffer[position++] = 0;
    position = writeVarint(buffer, position, timestampDelta);
    position = writeVarint(buffer, position, offsetDelta);
    position = writeField(buffer, position, key, keyLength);
    position = writeField(buffer, position, value, valueLength);
    if (headers.length === 0) buffer[position] = 0;
    else writeHeaders(buffer, position, headers);
    this.position = end;

    if (this.count++ === 0) {
      this.firstOffset = offset;
      this.firstTimestamp = timestamp;
    }
    this.nextOffset = offset + 1;
    if (timestamp > this.latestTimestamp) this.latestTimestamp = timestamp;
    return true;
  }

  /** Indexes the records so far. `baseOffset` renumbers them from there. */
  build(source: TopicPartition, baseOffset: number = this.firstOffset): RecordBatch {
    const { count, position: end, firstTimestamp: baseTimestamp } = this;
    const run = { start: BATCH_HEADER_BYTES, end, count, baseOffset, baseTimestamp };
    return indexRecords(source, this.bytes, [run]);
  }

  private grow(capacity: number): void {
    const grown = Buffer.allocUnsafe(capacity);
    this.buffer.copy(grown, 0, 0, this.position);
    this.buffer = grown;
  }
}
