import { BufferView } from './buffer-view.js';
import { allocateColumns, copyEntry, sliceColumns, type Columns } from './columns.js';
import { readHeaders } from './headers.js';
import type { Header, Message, TopicPartition } from './message.js';

/**
 * Records of one partition in offset order, left in the bytes that they came in. Nothing is
 * allocated per record until you ask for an object. Never write to its buffer or columns.
 * @example
 * declare const batch: RecordBatch;
 * for (let i = 0; i < batch.length; i++) console.log(batch.offsetAt(i), batch.textAt(i));
 */
export class RecordBatch implements Columns, TopicPartition {
  readonly topic: string;
  readonly partition: number;
  readonly length: number;
  /** Holds the records in order, with other bytes around and between them. */
  readonly buffer: Buffer;
  readonly offsets: Float64Array;
  readonly timestamps: Float64Array;
  readonly keyStarts: Int32Array;
  readonly keyLengths: Int32Array;
  readonly valueStarts: Int32Array;
  readonly valueLengths: Int32Array;
  readonly ends: Int32Array;
  private readonly memory: ArrayBufferLike;
  private readonly byteOffset: number;

  /** To make one from plain values, use `BatchBuilder`. */
  constructor(source: TopicPartition, buffer: Buffer, columns: Columns) {
    this.topic = source.topic;
    this.partition = source.partition;
    this.length = columns.offsets.length;
    this.buffer = buffer;
    this.offsets = columns.offsets;
    this.timestamps = columns.timestamps;
    this.keyStarts = columns.keyStarts;
    this.keyLengths = columns.keyLengths;
    this.valueStarts = columns.valueStarts;
    this.valueLengths = columns.valueLengths;
    this.ends = columns.ends;
    this.memory = buffer.buffer;
    this.byteOffset = buffer.byteOffset;
  }

  /** Copies batches of one partition into one, which keeps none of their buffers alive. */
  static concat(batches: readonly [RecordBatch, ...RecordBatch[]]): RecordBatch {
    const columns = allocateColumns(batches.reduce((sum, batch) => sum + batch.length, 0));
    const buffer = Buffer.allocUnsafeSlow(batches.reduce((sum, batch) => sum + batch.span, 0));
    let count = 0;
    let position = 0;
    for (const batch of batches) {
      const start = batch.keyStarts[0] ?? 0;
      for (let i = 0; i < batch.length; i++)
        copyEntry(batch, i, columns, count++, position - start);
      position += batch.buffer.copy(buffer, position, start, start + batch.span);
    }
    return new RecordBatch(batches[0], buffer, columns);
  }

  /** The bytes of the buffer from the first record's key to the last record's end. */
  get span(): number {
    return (this.ends[this.length - 1] ?? 0) - (this.keyStarts[0] ?? 0);
  }

  offsetAt(index: number): number {
    return this.offsets[index] ?? this.outOfRange(index);
  }

  timestampAt(index: number): number {
    return this.timestamps[index] ?? this.outOfRange(index);
  }

  /** A view of the buffer, not a copy. */
  keyAt(index: number): Buffer | null {
    return this.view(this.keyStarts[index] ?? this.outOfRange(index), this.keyLengths[index] ?? -1);
  }

  /** A view of the buffer, not a copy. Null for a tombstone. */
  valueAt(index: number): Buffer | null {
    const start = this.valueStarts[index] ?? this.outOfRange(index);
    return this.view(start, this.valueLengths[index] ?? -1);
  }

  /** The value, read as UTF-8. */
  textAt(index: number): string | null {
    const start = this.valueStarts[index] ?? this.outOfRange(index);
    const length = this.valueLengths[index] ?? -1;
    return length < 0 ? null : this.buffer.toString('utf8', start, start + length);
  }

  hasHeaders(index: number): boolean {
    return this.buffer[this.headersStart(index)] !== 0;
  }

  headersAt(index: number): Header[] {
    return readHeaders(this.buffer, this.headersStart(index));
  }

  /** The bytes of a record's key, value and headers, with a few bytes of their framing. */
  sizeAt(index: number): number {
    return (this.ends[index] ?? this.outOfRange(index)) - (this.keyStarts[index] ?? 0);
  }

  at(index: number): Message {
    return {
      topic: this.topic,
      partition: this.partition,
      offset: this.offsetAt(index),
      timestamp: this.timestampAt(index),
      key: this.keyAt(index),
      value: this.valueAt(index),
      headers: this.headersAt(index),
    };
  }

  /** The index of the first record at or after an offset; `length` if there is none. */
  indexFrom(offset: number): number {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.offsetAt(middle) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The records from `start` up to `end`, on the same buffer. */
  slice(start: number, end: number = this.length): RecordBatch {
    if (start === 0 && end >= this.length) return this;
    return new RecordBatch(this, this.buffer, sliceColumns(this, start, end));
  }

  /** The records at these indexes, which must ascend, on the same buffer. */
  select(indexes: ArrayLike<number>): RecordBatch {
    const columns = allocateColumns(indexes.length);
    for (let i = 0, previous = -1; i < indexes.length; i++) {
      const index = indexes[i] ?? -1;
      if (index <= previous || index >= this.length) {
        throw new RangeError(
          `Indexes must ascend and be below ${this.length}, but one is ${index}.`,
        );
      }
      copyEntry(this, index, columns, i);
      previous = index;
    }
    return new RecordBatch(this, this.buffer, columns);
  }

  /** The same records under another name for their topic, such as its URI. */
  withTopic(topic: string): RecordBatch {
    if (topic === this.topic) return this;
    return new RecordBatch({ topic, partition: this.partition }, this.buffer, this);
  }

  *[Symbol.iterator](): IterableIterator<Message> {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }

  private headersStart(index: number): number {
    const valueStart = this.valueStarts[index] ?? this.outOfRange(index);
    return valueStart + Math.max(this.valueLengths[index] ?? 0, 0);
  }

  private view(start: number, length: number): Buffer | null {
    return length < 0 ? null : new BufferView(this.memory, this.byteOffset + start, length);
  }

  private outOfRange(index: number): never {
    throw new RangeError(`There is no record at index ${index} of a batch of ${this.length}.`);
  }
}
