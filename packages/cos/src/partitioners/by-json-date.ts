import {
  choiceOption,
  epochToMs,
  JsonReader,
  parseIsoTimestamp,
  type EpochUnit,
  type JsonPath,
  type Partitioner,
  type RecordBatch,
  type WriteContext,
} from '@millrace/core';
import { parseISO } from 'date-fns/parseISO';
import { readJsonValue } from '../json-value.js';
import { fieldOption } from '../options.js';
import { asStock } from '../stock.js';
import { TimeFolders, type TimeOptions } from './time-folders.js';

const UNITS = ['s', 'ms', 'us', 'ns'];
const MAX_DATE_BYTES = 128;

// parseISO alone would take "12" for a century, and an offset that it cannot read for UTC.
const ISO_DATE =
  /^((?:\d{4}|[+-]\d{6})-?(?:\d\d-?\d\d|\d{3}|W\d\d-?\d))(?:[T ]([\d:.,]+))?(Z|[+-]\d\d(?::?\d\d)?)?(?:\[[^\]]+\])?$/;

export interface JsonDateOptions extends TimeOptions {
  /** What a number in the field counts since 1970. Without it, only ISO 8601 text is a date. */
  unit?: EpochUnit;
}

/**
 * Sorts JSON records by a date in them, into folders such as `dt=2026-03-01`. A time with no offset
 * is taken to be in `timeZone`. JSON with no valid date goes to 1970-01-01; the rest is rejected.
 * @example
 * byJsonDate('timestamp');
 * byJsonDate('order.placedAt', { unit: 'ms', granularity: 'hour', timeZone: 'Asia/Kolkata' });
 */
export function byJsonDate(field: JsonPath, options: JsonDateOptions = {}): Partitioner {
  return asStock<Partitioner>(new JsonDatePartitioner(field, options));
}

class JsonDatePartitioner implements Partitioner {
  readonly #reader: JsonReader;
  readonly #folders: TimeFolders;
  readonly #unit: EpochUnit | undefined;
  #isWallClock = false;

  constructor(field: JsonPath, options: JsonDateOptions) {
    if (options.unit !== undefined) choiceOption('unit', options.unit, UNITS);
    this.#reader = new JsonReader([fieldOption(field)]);
    this.#folders = new TimeFolders(options);
    this.#unit = options.unit;
  }

  folder(batch: RecordBatch, index: number, context: WriteContext): string | undefined {
    const reader = this.#reader;
    if (!readJsonValue(reader, batch, index, context)) return undefined;
    if (reader.kind(0) !== 'string')
      return this.#folders.ofInstant(reader.timestamp(0, this.#unit));
    const start = reader.start(0) + 1;
    const end = reader.end(0) - 1;
    this.#isWallClock = false;
    let ms = parseIsoTimestamp(batch.buffer, start, end, this.#noteWallClock);
    if (Number.isNaN(ms) && end - start <= MAX_DATE_BYTES) ms = this.#parseRare(reader.string(0));
    return this.#folderOf(ms);
  }

  #folderOf(ms: number): string {
    return this.#isWallClock ? this.#folders.ofWallClock(ms) : this.#folders.ofInstant(ms);
  }

  /** Week dates, ordinal dates, the basic format, leap seconds, and numbers in quotes. */
  #parseRare(text: string): number {
    if (this.#unit && /^-?\d+$/.test(text)) return epochToMs(BigInt(text), this.#unit);
    const [, date, time = '00', offset] = ISO_DATE.exec(text) ?? [];
    if (!date) return NaN;
    this.#isWallClock = offset === undefined;
    return parseISO(
      `${date}T${time.replace(/^(\d\d:?\d\d:?)60/, '$159')}${offset ?? 'Z'}`,
    ).getTime();
  }

  readonly #noteWallClock = (ms: number): number => {
    this.#isWallClock = true;
    return ms;
  };
}
