import { MillraceError, type EpochUnit, type JsonReader } from '@millrace/core';
import type { SchemaElement } from 'hyparquet-writer';
import { isStrictJson, minifyJson } from '../../json-bytes.js';
import {
  exactDate,
  exactDecimal,
  exactDouble,
  exactInteger,
  exactText,
  exactTimestamp,
  type Integer,
} from '../typed/exact-values.js';
import type { Column } from './column.js';

export type { SchemaElement };

const MAX_DECIMAL_DIGITS = 18;

type ScalarName =
  | 'string'
  | 'boolean'
  | 'int32'
  | 'int64'
  | 'double'
  | 'date'
  | 'timestamp'
  | `timestamp_${EpochUnit}`
  | 'json';

/** How one kind of JSON value is stored. */
export interface LeafType {
  element: Omit<SchemaElement, 'name'>;
  /** Adds a field that is neither missing nor null. False if it does not fit. */
  add(column: Column, json: JsonReader, field: number, buffer: Buffer): boolean;
}

function numeric(
  element: LeafType['element'],
  read: (json: JsonReader, field: number) => Integer | undefined,
): LeafType {
  return {
    element,
    add(column, json, field) {
      const value = read(json, field);
      if (value !== undefined) column.addNumber(value);
      return value !== undefined;
    },
  };
}

function timestamp(unit: 'ms' | 'us' | 'ns', numberUnit?: EpochUnit): LeafType {
  const name = ({ ms: 'MILLIS', us: 'MICROS', ns: 'NANOS' } as const)[unit];
  const element: LeafType['element'] = {
    type: 'INT64',
    converted_type: name === 'NANOS' ? undefined : `TIMESTAMP_${name}`,
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: name },
  };
  return numeric(element, (json, field) => exactTimestamp(json, field, unit, numberUnit));
}

export const STRING: LeafType = {
  element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  add(column, json, field, buffer) {
    if (json.kind(field) !== 'string') return false;
    if (json.hasEscapes(field)) {
      const text = exactText(json, field);
      if (text === undefined) return false;
      column.addBytes(Buffer.from(text));
    } else column.addBytes(buffer, json.start(field) + 1, json.end(field) - 1);
    return true;
  },
};

const LEAF_TYPES: Record<ScalarName, LeafType> = {
  string: STRING,
  boolean: {
    element: { type: 'BOOLEAN' },
    add(column, json, field) {
      if (json.kind(field) !== 'boolean') return false;
      column.addBoolean(json.value(field) === true);
      return true;
    },
  },
  int32: numeric({ type: 'INT32' }, (json, field) => exactInteger(json, field, 32)),
  int64: numeric({ type: 'INT64' }, (json, field) => exactInteger(json, field, 64)),
  double: numeric({ type: 'DOUBLE' }, exactDouble),
  date: numeric(
    { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
    exactDate,
  ),
  timestamp: timestamp('us'),
  timestamp_s: timestamp('ms', 's'),
  timestamp_ms: timestamp('ms', 'ms'),
  timestamp_us: timestamp('us', 'us'),
  timestamp_ns: timestamp('ns', 'ns'),
  json: {
    element: { type: 'BYTE_ARRAY', converted_type: 'JSON', logical_type: { type: 'JSON' } },
    add(column, json, field, buffer) {
      const text = buffer.subarray(json.start(field), json.end(field));
      if (!isStrictJson(text)) return false;
      column.addBytes(minifyJson(text));
      return true;
    },
  },
};

/** A type's name, `[type]` for a list, `{ '*': type }` for a map, or the fields of a struct. */
export type ParquetType =
  ScalarName | `decimal(${number},${number})` | readonly [ParquetType] | ParquetSchema;

/** Columns by the JSON key that fills them. Each may be missing or null. */
export interface ParquetSchema {
  readonly [field: string]: ParquetType;
}

export function leafType(name: string, path: string): LeafType {
  if (Object.hasOwn(LEAF_TYPES, name)) return LEAF_TYPES[name as ScalarName];
  const [, precision = 0, scale = 0] = /^decimal\((\d+), ?(\d+)\)$/.exec(name)?.map(Number) ?? [];
  if (precision < 1 || precision > MAX_DECIMAL_DIGITS || scale > precision) {
    throw invalidSchema(
      `${path} has the type "${name}". Use one of ${Object.keys(LEAF_TYPES).join(', ')}, or ` +
        `decimal(precision,scale) with up to ${MAX_DECIMAL_DIGITS} digits.`,
    );
  }
  const size = { precision, scale };
  return numeric(
    {
      type: 'INT64',
      converted_type: 'DECIMAL',
      ...size,
      logical_type: { type: 'DECIMAL', ...size },
    },
    (json, field) => exactDecimal(json, field, size),
  );
}

export function invalidSchema(problem: string): MillraceError {
  return new MillraceError('INVALID_SCHEMA', `In the Parquet schema, ${problem}`);
}
