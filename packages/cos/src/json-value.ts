import { type JsonReader, type RecordBatch, type WriteContext } from '@millrace/core';
import { NOT_JSON, TOMBSTONE } from './json-bytes.js';

/** Reads a record's value, or rejects the record and returns false. */
export function readJsonValue(
  reader: JsonReader,
  batch: RecordBatch,
  index: number,
  context: WriteContext,
): boolean {
  const start = batch.valueStarts[index] ?? 0;
  const length = batch.valueLengths[index] ?? -1;
  if (length >= 0 && reader.read(batch.buffer, start, start + length)) return true;
  context.reject(batch, index, length < 0 ? TOMBSTONE : NOT_JSON);
  return false;
}
