// Each of these gives a field's value as a type, or undefined if that would change the value.

import { isUtf8 } from 'node:buffer';
import type { EpochUnit, JsonReader, RecordBatch, WriteContext } from '@millrace/core';
import { NOT_JSON } from '../../json-bytes.js';
import { readJsonValue } from '../../json-value.js';

const DAY_MS = 86_400_000;
const DIGITS_OF_UNIT = { s: 0, ms: 3, us: 6, ns: 9 };
const NUMBER = /^(-?\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const MAX_NUMBER_LENGTH = 200;
/** In `"2026-03-01T12:30:15.250Z"`, with its quotes. */
const MILLISECOND_TIMESTAMP_BYTES = 26;

export type Integer = number | bigint;

export interface TypedOptions {
  /** What becomes of a record with a field that the schema lacks. Default `'reject'`. */
  extraFields?: 'reject' | 'drop';
}

export function extraFieldIn(path: string): string {
  return `${path} has a field that the schema lacks, and extraFields is not 'drop'`;
}

/** Reads a record's value, or rejects the record and returns false. */
export function readStrictJson(
  reader: JsonReader,
  batch: RecordBatch,
  index: number,
  context: WriteContext,
): boolean {
  if (!readJsonValue(reader, batch, index, context)) return false;
  const { buffer, byteOffset } = batch.buffer;
  const start = byteOffset + (batch.valueStarts[index] ?? 0);
  if (isUtf8(new Uint8Array(buffer, start, batch.valueLengths[index]))) return true;
  context.reject(batch, index, `${NOT_JSON} in UTF-8`);
  return false;
}

export function exactInteger(json: JsonReader, field: number, bits: 32 | 64): Integer | undefined {
  if (json.kind(field) !== 'number') return undefined;
  const value = json.isInteger(field) ? json.exactNumber(field) : scaled(json.text(field), 0);
  const limit = bits === 32 ? 2 ** 31 : 2 ** 63;
  return value !== undefined && value >= -limit && value < limit ? value : undefined;
}

export function exactDouble(json: JsonReader, field: number): number | undefined {
  if (json.kind(field) !== 'number') return undefined;
  const exact = json.exactNumber(field);
  if (typeof exact === 'number') return Number.isFinite(exact) ? exact : undefined;
  // JavaScript prints a large double with the fewest digits that tell it apart, and then zeros.
  const double = Number(exact);
  return BigInt(double) === exact || scaled(String(double), 0) === exact ? double : undefined;
}

/** Counted in its last decimal place, from a number or from one in quotes. */
export function exactDecimal(
  json: JsonReader,
  field: number,
  { precision, scale }: { precision: number; scale: number },
): bigint | undefined {
  const kind = json.kind(field);
  if (kind !== 'number' && kind !== 'string') return undefined;
  const value = scaled(kind === 'string' ? json.string(field) : json.text(field), scale);
  const limit = 10n ** BigInt(precision);
  return value !== undefined && value > -limit && value < limit ? value : undefined;
}

export function exactText(json: JsonReader, field: number): string | undefined {
  const text = json.kind(field) === 'string' ? json.string(field) : undefined;
  return text === undefined || !isWellFormed(text) ? undefined : text;
}

/** UTF-8 cannot hold half of a surrogate pair. */
export function isWellFormed(text: string): boolean {
  return !/\p{Surrogate}/u.test(text);
}

/** Days since 1970, from a date with no time. */
export function exactDate(json: JsonReader, field: number): number | undefined {
  const isDate = json.kind(field) === 'string' && json.string(field).length === '2026-03-01'.length;
  const ms = isDate ? json.timestamp(field) : NaN;
  return Number.isNaN(ms) ? undefined : ms / DAY_MS;
}

/** A count of `unit` since 1970, from ISO 8601 text or, if `numberUnit` is given, a number. */
export function exactTimestamp(
  json: JsonReader,
  field: number,
  unit: Exclude<EpochUnit, 's'>,
  numberUnit: EpochUnit | undefined,
): Integer | undefined {
  const digits = DIGITS_OF_UNIT[unit];
  let value: bigint | undefined;
  if (numberUnit && json.kind(field) === 'number') {
    if (unit === numberUnit) return exactInteger(json, field, 64);
    value = scaled(json.text(field), digits - DIGITS_OF_UNIT[numberUnit]);
  } else {
    const ms = json.timestamp(field);
    if (Number.isNaN(ms)) return undefined;
    const count = ms * 10 ** (digits - 3);
    // Only with no offset could text this short have a fourth decimal.
    const isPlain =
      json.end(field) - json.start(field) < MILLISECOND_TIMESTAMP_BYTES ||
      (json.end(field) - json.start(field) === MILLISECOND_TIMESTAMP_BYTES &&
        json.string(field).endsWith('Z'));
    if (isPlain && Number.isSafeInteger(count)) return count;
    const finer = scaled(`0.${/\.\d{3}(\d+)/.exec(json.string(field))?.[1] ?? 0}`, digits - 3);
    value = finer === undefined ? undefined : BigInt(ms) * 10n ** BigInt(digits - 3) + finer;
  }
  return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
}

/** A decimal number times ten to the `scale`, if that is whole. */
function scaled(text: string, scale: number): bigint | undefined {
  const [, whole, fraction = '', exponent = 0] =
    (text.length <= MAX_NUMBER_LENGTH && NUMBER.exec(text)) || [];
  const shift = scale + Number(exponent) - fraction.length;
  if (whole === undefined || Math.abs(shift) > MAX_NUMBER_LENGTH) return undefined;
  const digits = BigInt(whole + fraction);
  const power = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * power;
  return digits % power === 0n ? digits / power : undefined;
}
