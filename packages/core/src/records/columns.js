export const COLUMN_BYTES_PER_RECORD = 2 * 8 + 5 * 4;
/** One allocation holds all the columns. Their contents are undefined until written. */
export function allocateColumns(length) {
  // Node's pool aligns to 8 bytes, and spares small batches an allocation of their own.
  const { buffer, byteOffset } = Buffer.allocUnsafe(length * COLUMN_BYTES_PER_RECORD);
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
export function sliceColumns(columns, start, end) {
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
export function copyEntry(from, index, to, at, shift = 0) {
  to.offsets[at] = from.offsets[index] ?? 0;
  to.timestamps[at] = from.timestamps[index] ?? 0;
  to.keyStarts[at] = (from.keyStarts[index] ?? 0) + shift;
  to.keyLengths[at] = from.keyLengths[index] ?? 0;
  to.valueStarts[at] = (from.valueStarts[index] ?? 0) + shift;
  to.valueLengths[at] = from.valueLengths[index] ?? 0;
  to.ends[at] = (from.ends[index] ?? 0) + shift;
}
