import type { RecordBatch } from '@millrace/core';
import type { Cell } from './cell.js';

export type RecordField = (batch: RecordBatch, index: number) => Cell;

const HEADERS = '$headers.';

const RECORD_FIELDS = new Map<string, RecordField>([
  ['$key', (batch, index) => batch.keyAt(index)?.toString()],
  ['$timestamp', (batch, index) => batch.timestampAt(index)],
  ['$offset', (batch, index) => batch.offsetAt(index)],
  ['$partition', (batch) => batch.partition],
]);

/** How to read a field that lies beside the value; undefined for a field inside it. */
export function recordField(name: string): RecordField | undefined {
  if (!name.startsWith(HEADERS)) return RECORD_FIELDS.get(name);
  const wanted = name.slice(HEADERS.length);
  return (batch, index) => {
    const values = batch
      .headersAt(index)
      .flatMap(({ key, value }) => (key === wanted && value ? value.toString() : []));
    return values.length > 1 ? values : values[0];
  };
}
