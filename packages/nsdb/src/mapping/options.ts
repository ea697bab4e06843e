import { MillraceError } from '@millrace/core';
import { FIELD_TYPES, TIMESTAMP_UNITS } from '../kcql/statement.js';
import type { FieldType, TimestampUnit } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import { isLong, isNumeral, wholeNumber } from './numbers.js';

export interface MappingOptions {
  /** For statements with no column named `db`. */
  db?: string;
  /** For statements with no column named `namespace`. */
  namespace?: string;
  /** For statements with no column named `value`. A long if it is written with no fraction. */
  defaultValue?: number | bigint | string;
  /** The types of fields, by the names that they have in the bit. `WITHTYPE` goes first. */
  types?: Readonly<Record<string, FieldType>>;
  /** Of timestamp fields. `TIMESTAMPUNIT` goes first. Default `'milliseconds'`. */
  timestampUnit?: TimestampUnit;
}

/** The options once checked. */
export interface Defaults {
  db: string | undefined;
  namespace: string | undefined;
  value: number | bigint | undefined;
  types: ReadonlyMap<string, FieldType>;
  timestampUnit: TimestampUnit | undefined;
  /** Takes booleans and ISO 8601 times undeclared, which NSDb's connector does not. */
  isRelaxed: boolean;
}

export function defaultsOf(options: MappingOptions): Defaults {
  const { db, namespace, defaultValue, types = {}, timestampUnit } = options;
  return {
    db: db === '' ? undefined : db,
    namespace: namespace === '' ? undefined : namespace,
    value: defaultValue === undefined ? undefined : parseDefaultValue(String(defaultValue).trim()),
    types: new Map(
      Object.entries(types).map(([name, type]) => [
        name,
        oneOf(`The type of ${name}`, type, FIELD_TYPES),
      ]),
    ),
    timestampUnit: timestampUnit && oneOf('The timestamp unit', timestampUnit, TIMESTAMP_UNITS),
    isRelaxed: false,
  };
}

/** Reads one of a few words, in any case. */
export function oneOf<Word extends string>(
  what: string,
  given: string,
  words: readonly Word[],
): Word {
  const word = words.find((candidate) => candidate === given.toLowerCase());
  if (word) return word;
  throw new MillraceError(
    'INVALID_OPTION',
    `${what} must be one of ${words.join(', ')}, but is "${given}".`,
  );
}

function parseDefaultValue(text: string): number | bigint {
  if (!isNumeral(text) || !Number.isFinite(Number(text))) {
    throw new MillraceError(
      'INVALID_DEFAULT_VALUE',
      `The default value must be a number such as 1 or 2.5, but is "${text}".`,
    );
  }
  const whole = text.includes('.') ? undefined : wholeNumber(text);
  return whole !== undefined && isLong(whole) ? whole : Number(text);
}

export function missingAddress(part: 'db' | 'namespace'): BadRecord {
  return new BadRecord('BAD_ADDRESS', `The record's ${part} is missing, empty or not text.`);
}
