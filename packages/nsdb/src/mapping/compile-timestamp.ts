import { epochToMs, type EpochUnit, type RecordBatch } from '@millrace/core';
import type { Path, Statement, TimestampUnit } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import { Cell } from './cell.js';
import type { JsonRecord } from './json-record.js';
import { exactNumber, isNumeral } from './numbers.js';
import { recordTimestamp } from './row.js';

export type TimestampReader = (batch: RecordBatch, index: number, now: number) => number;

const EPOCH_UNITS: Record<TimestampUnit, EpochUnit | undefined> = {
  seconds: 's',
  milliseconds: 'ms',
  microseconds: 'us',
  nanoseconds: 'ns',
  iso8601: undefined,
};

export function compileTimestamp(
  from: Statement['timestamp'],
  unit: TimestampUnit | undefined,
  isRelaxed: boolean,
  record: JsonRecord,
): TimestampReader {
  if (from === 'record') return recordTimestamp;
  if (from === 'now') return (_batch, _index, now) => now;
  return fromField(from, unit, isRelaxed || unit === 'iso8601', record);
}

function fromField(
  path: Path,
  unit: TimestampUnit | undefined,
  takesIso: boolean,
  record: JsonRecord,
): () => number {
  const source = record.source(path);
  const cell = new Cell(path.join('.'));
  const epochUnit = EPOCH_UNITS[unit ?? 'milliseconds'];

  const readUnusual = (): number => {
    record.load(source, cell);
    if (cell.type === undefined) {
      throw new BadRecord('MISSING_TIMESTAMP', `The time field ${cell.name} is missing or null.`);
    }
    if (record.schema?.at(path)?.isInstant) return epochToMs(Number(cell.text), 'ms');
    // Quoted digits could as well be a date, such as 20260301, until a unit says what they are.
    const isEpoch = cell.isNumber || (unit !== undefined && isNumeral(cell.text));
    if (epochUnit && isEpoch) return epochToMs(exactNumber(cell.text), epochUnit);
    return takesIso ? record.reader.timestamp(source.field) : NaN;
  };

  return () => {
    const { reader, schema } = record;
    const kind = reader.kind(source.field);
    const isUsual = schema === undefined && (kind === 'number' || (takesIso && kind === 'string'));
    const usual = isUsual ? reader.timestamp(source.field, epochUnit) : NaN;
    const timestamp = Number.isNaN(usual) ? readUnusual() : usual;
    if (!Number.isNaN(timestamp)) return timestamp;
    throw new BadRecord(
      'BAD_TIMESTAMP',
      epochUnit
        ? `The time field ${cell.name} is not a time in ${unit ?? 'milliseconds'} since 1970. ` +
            'Set its unit; for text such as 2026-03-01T12:00:00Z, add TIMESTAMPUNIT = ISO8601.'
        : `The time field ${cell.name} is not ISO 8601 text, such as 2026-03-01T12:00:00Z.`,
    );
  };
}
