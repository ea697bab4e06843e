import { allocateRecyclable } from './recycling.js';

/** Where each record lies in a buffer. A length of -1 means null. */
export interface Columns {
  readonly offsets: Float64Array;
  readonly timestamps: Float64Array;
  readonly keyStarts: Int32Array;
  readonly keyLengths: Int32Array;
  readonly valueStarts: Int32Array;
  readonly valueLengths: Int32Array;
  /** Where each record ends. Its headers lie between its value and here, in Kafka's encoding. */
  readonly ends: Int32Array;
}

export const COLUMN_BYTES_PER_RECORD = 2 * 8 + 5 * 4;

/** One allocation holds all the columns. Their contents are undefined until written. */
export function allocateColumns(length: number): Columns {
  // Node's pool aligns to 8 bytes, and spares small batches an allocation of their own.
  const { buffer, byteOffset } = allocateRecyclable(length * COLUMN_BYTES_PER_RECORD);
  const integers = byteOffset + length * 16;
  return {
    offsets: new Float64Array(buffer, byteOffset, length),
    timestamps: new Float64Array(buffer, byteOffset + length * 8, length),
    keyStarts: new Int32Array(buffer, integers, length),
    keyLengths: new Int32Array(buffer, integers + length * 4, length),
    valueStarts: new Int32Array(buffer, integers + length * 8, length),
    valueLengths: new Int32Array(buffer, integers + length * 12, length),
    ends: new Int32Array(buffer, integers + length * 16, length),
  };
}

export function sliceColumns(columns: Columns, start: number, end: number): Columns {
  return {
    offsets: columns.offsets.subarray(start, end),
    timestamps: columns.timestamps.subarray(start, end),
    keyStarts: columns.keyStarts.subarray(start, end),
    keyLengths: columns.keyLengths.subarray(start, end),
    valueStarts: columns.valueStarts.subarray(start, end),
    valueLengths: columns.valueLengths.subarray(start, end),
    ends: columns.ends.subarray(start, end),
  };
}

/** Copies one record's entry, for bytes that have moved by `shift`. */
export function copyEntry(from: Columns, index: number, to: Columns, at: number, shift = 0): void {
  to.offsets[at] = from.offsets[index] ?? 0;
  to.timestamps[at] = from.timestamps[index] ?? 0;
  to.keyStarts[at] = (from.keyStarts[index] ?? 0) + shift;
  to.keyLengths[at] = from.keyLengths[index] ?? 0;
  to.valueStarts[at] = (from.valueStarts[index] ?? 0) + shift;
  to.valueLengths[at] = from.valueLengths[index] ?? 0;
  to.ends[at] = (from.ends[index] ?? 0) + shift;
}
