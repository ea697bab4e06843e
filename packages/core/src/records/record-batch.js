import { allocateColumns, copyEntry, sliceColumns } from './columns.js';
import { readHeaders } from './headers.js';
/**
 * Records of one partition in offset order, left in the bytes that they came in. Nothing is
 * allocated per record until you ask for an object. Never write to its buffer or columns.
 * @example
 * declare const batch: RecordBatch;
 * for (let i = 0; i < batch.length; i++) console.log(batch.offsetAt(i), batch.textAt(i));
 */
export class RecordBatch {
  topic;
  partition;
  length;
  /** Holds the records in order, with other bytes around and between them. */
  buffer;
  offsets;
  timestamps;
  keyStarts;
  keyLengths;
  valueStarts;
  valueLengths;
  ends;
  /** To make one from plain values, use `BatchBuilder`. */
  constructor(source, buffer, columns) {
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
  }
  /** Copies batches of one partition into one, which keeps none of their buffers alive. */
  static concat(batches) {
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
  get span() {
    return (this.ends[this.length - 1] ?? 0) - (this.keyStarts[0] ?? 0);
  }
  offsetAt(index) {
    return this.offsets[index] ?? this.outOfRange(index);
  }
  timestampAt(index) {
    return this.timestamps[index] ?? this.outOfRange(index);
  }
  /** A view of the buffer, not a copy. */
  keyAt(index) {
    return this.view(this.keyStarts[index] ?? this.outOfRange(index), this.keyLengths[index] ?? -1);
  }
  /** A view of the buffer, not a copy. Null for a tombstone. */
  valueAt(index) {
    const start = this.valueStarts[index] ?? this.outOfRange(index);
    return this.view(start, this.valueLengths[index] ?? -1);
  }
  /** The value, read as UTF-8. */
  textAt(index) {
    const start = this.valueStarts[index] ?? this.outOfRange(index);
    const length = this.valueLengths[index] ?? -1;
    return length < 0 ? null : this.buffer.toString('utf8', start, start + length);
  }
  hasHeaders(index) {
    return this.buffer[this.headersStart(index)] !== 0;
  }
  headersAt(index) {
    return readHeaders(this.buffer, this.headersStart(index));
  }
  /** The bytes of a record's key, value and headers, with a few bytes of their framing. */
  sizeAt(index) {
    return (this.ends[index] ?? this.outOfRange(index)) - (this.keyStarts[index] ?? 0);
  }
  at(index) {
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
  indexFrom(offset) {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.offsetAt(middle) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  /** The records from `start` up to `end`, on the same buffer. */
  slice(start, end = this.length) {
    if (start === 0 && end >= this.length) return this;
    return new RecordBatch(this, this.buffer, sliceColumns(this, start, end));
  }
  /** The records at these indexes, which must ascend, on the same buffer. */
  select(indexes) {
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
  withTopic(topic) {
    if (topic === this.topic) return this;
    return new RecordBatch({ topic, partition: this.partition }, this.buffer, this);
  }
  *[Symbol.iterator]() {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }
  headersStart(index) {
    const valueStart = this.valueStarts[index] ?? this.outOfRange(index);
    return valueStart + Math.max(this.valueLengths[index] ?? 0, 0);
  }
  view(start, length) {
    return length < 0 ? null : this.buffer.subarray(start, start + length);
  }
  outOfRange(index) {
    throw new RangeError(`There is no record at index ${index} of a batch of ${this.length}.`);
  }
}
