import type { RecordBatch } from '@millrace/core';
import { BadRecord } from './bad-record.js';
import type { Bit, MetricAddress } from './bit.js';
import type { Cell } from './cell.js';

/** A bit as the sinks read it, with no object or string made for it. */
export interface Row extends MetricAddress {
  timestamp: number;
  /** Tells apart the bits that one record puts in one metric. */
  ordinal: number;
  value: Cell;
  /** The dimensions and tags are the first `fieldCount`. None is absent or JSON. */
  fields: Cell[];
  fieldCount: number;
}

/** Maps the records of one topic. Its rows hold until the next call, so never await in between. */
export interface RecordMapper {
  readonly rows: readonly Row[];
  /** Returns how many of `rows` the record fills. Throws `BadRecord`. */
  map(batch: RecordBatch, index: number, now: number): number;
}

export function checkValue(value: Cell): void {
  if (value.isNumber) return;
  throw value.type === undefined
    ? new BadRecord('MISSING_VALUE', 'The value is missing or null. Leave such records out.')
    : new BadRecord(
        'BAD_VALUE',
        'The value is not a 64-bit number. If it is quoted, add WITHTYPE (value = DECIMAL).',
      );
}

export function recordTimestamp(batch: RecordBatch, index: number): number {
  const timestamp = batch.timestampAt(index);
  if (timestamp >= 0) return timestamp;
  throw new BadRecord('MISSING_TIMESTAMP', 'The record has no timestamp. Take one from a field.');
}

export function bitOf(row: Row): Bit {
  const { db, namespace, metric, timestamp } = row;
  const fields = (isTag: boolean): Bit['tags'] =>
    Object.fromEntries(
      row.fields
        .slice(0, row.fieldCount)
        .filter((cell) => cell.isTag === isTag)
        .map((cell) => [cell.name, cell.value]),
    );
  const value = row.value.value as number | bigint;
  return { db, namespace, metric, timestamp, value, dimensions: fields(false), tags: fields(true) };
}
