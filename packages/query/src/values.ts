// The rules for mixed types, in one place.

import { epochToMs, parseIsoTimestamp } from '@millrace/core';
import type { Scalar } from './language/query.js';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;

/** A number, or text that JSON would read as one. Otherwise NaN. */
export function asNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  const number = typeof value === 'string' && JSON_NUMBER.test(value) ? Number(value) : NaN;
  return Number.isFinite(number) ? number : NaN;
}

/** ISO 8601 text, or a number of milliseconds since the epoch. Otherwise NaN. */
export function asTime(value: Scalar): number {
  const parsed = typeof value === 'string' ? parseIsoTimestamp(value) : NaN;
  return Number.isNaN(parsed) ? epochToMs(asNumber(value), 'ms') : parsed;
}

export function fold(value: Scalar): string {
  return String(value).toLowerCase();
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const NUMBER = 0;
const TIME = 1;
const TEXT = 2;
const BOOLEAN = 3;

/** A value made ready for comparing: numbers, then times, then text, then booleans. */
export interface Sortable {
  readonly rank: number;
  readonly number: number;
  readonly folded: string;
  readonly text: string;
}

export function toSortable(value: Scalar): Sortable {
  if (typeof value !== 'string') {
    const rank = typeof value === 'number' ? NUMBER : BOOLEAN;
    return { rank, number: Number(value), folded: '', text: '' };
  }
  const time = parseIsoTimestamp(value);
  if (!Number.isNaN(time)) {
    const belowMs = value[23] === 'Z' ? '' : /\.\d{3}(\d*[1-9])/.exec(value)?.[1];
    return { rank: TIME, number: time, folded: belowMs ?? '', text: '' };
  }
  const number = asNumber(value);
  if (Number.isNaN(number)) return { rank: TEXT, number: 0, folded: fold(value), text: value };
  // Long integers that round to one double differ in their digits.
  const text = Math.abs(number) > Number.MAX_SAFE_INTEGER ? value : '';
  return { rank: NUMBER, number, folded: '', text };
}

/** What is missing comes last in either direction. */
export function compareSortables(
  a: Sortable | undefined,
  b: Sortable | undefined,
  descending: boolean,
): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  const order =
    a.rank - b.rank ||
    a.number - b.number ||
    compareText(a.folded, b.folded) ||
    (a.number < 0 ? compareText(b.text, a.text) : compareText(a.text, b.text));
  return descending ? -order : order;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[-+.\deE]*/g;

/** Puts the integers that a double cannot hold safely in quotes, so that they keep their digits. */
export function quoteLongIntegers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
  );
}
