import { MillraceError } from '@millrace/core';
import type { FieldType } from '../kcql/statement.js';
import type { InfluxReply } from './influx-client.js';

/** The server refused some of the lines, or all of them for the sake of some. */
export interface Refusal {
  /** Free of the records' own data, which the server's words may quote. */
  reason: string;
  /** How many lines it says were at fault. It may undercount. */
  dropped: number;
  /** The first of them, counted from 1, if it says. */
  line?: number;
  /** InfluxDB 3 does not name the metric. */
  conflict?: { metric?: string; field: string; storedType: FieldType };
}

const ABOUT_LINES =
  /partial write|unable to parse|pars(e|ing) |type conflict|line protocol|\blines? \d/i;
/** Later versions go on to name the database and the retention policy, whatever the cause. */
const DROPPED = /^(.*) dropped=(\d+)(?: for (?:database|retention policy): .*)?$/s;
const SERIES_LIMIT = /max-(series-per-database|values-per-tag)|series (cardinality|limit)/;
const CONFLICT =
  /input field "(?<field>.*?)" on measurement "(?<metric>.*?)" is type \w+, already exists as type (?<type>\w+)/;
const COLUMN_CONFLICT =
  /invalid column type for column '(?<field>.*?)', expected iox::column_type::field::(?<type>\w+)/;
/** From 3.6 the v2 endpoint answers 400 for the server's own faults too, as when it shuts down. */
const STORAGE_FAULT = /^write buffer error: (error from wal|catalog update error: object store)/;
const TYPES: Record<string, FieldType> = {
  integer: 'long',
  float: 'decimal',
  string: 'string',
  boolean: 'boolean',
};

/** Undefined if all was stored. Throws where the fault is not in the lines. */
export function refusalIn(reply: InfluxReply, origin: string, db: string): Refusal | undefined {
  const { status, error } = reply;
  if (status >= 200 && status < 300) return undefined;
  if (status === 413) return { reason: 'The point is too large for InfluxDB.', dropped: 0 };
  const [, cause = error, dropped] = DROPPED.exec(error) ?? [];
  const isAboutLines =
    status === 422 ||
    (status === 400 && ABOUT_LINES.test(error) && !STORAGE_FAULT.test(error)) ||
    // InfluxDB 2.0 reports dropped points as its own failure, though no retry would store them.
    (status === 500 && dropped !== undefined && cause.includes('partial write:'));
  if (!isAboutLines) throw failureOf(reply, origin, db);

  const conflict = CONFLICT.exec(error) ?? COLUMN_CONFLICT.exec(error);
  const { field = '', metric, type = '' } = conflict?.groups ?? {};
  const storedType = TYPES[type];
  if (!storedType && !error.includes('unable to parse') && SERIES_LIMIT.test(error)) {
    throw new MillraceError(
      'INFLUX_SERIES_LIMIT',
      `The database ${db} at ${origin} has reached its limit of series or tag values. ` +
        "Raise the limit and run again. To slow the growth, stop gracefully, then use fewer tags or identity 'partition'.",
    );
  }
  return {
    reason: reasonFor(cause),
    dropped: Number(dropped ?? 0),
    line: reply.line,
    conflict: storedType && { metric, field, storedType },
  };
}

function reasonFor(error: string): string {
  if (/type conflict|invalid column type/.test(error))
    return 'InfluxDB holds one of the fields as another type.';
  if (error.includes('retention')) return "The timestamp is outside InfluxDB's retention policy.";
  return 'InfluxDB refused the point. Its log has the reason.';
}

export function failureOf(
  { status, error }: InfluxReply,
  origin: string,
  db: string,
): MillraceError {
  const answer = `InfluxDB at ${origin} answered ${status}`;
  if (status === 401 || status === 403) {
    // The server's words are left out, as they may quote the credential.
    return new MillraceError(
      'INFLUX_UNAUTHORIZED',
      `${answer}. Give credentials that may write to ${db}.`,
    );
  }
  const words = `${answer}: ${error.trim().slice(0, 300)}`;
  // InfluxDB 1 answers 500 for a missing retention policy.
  if (status === 404 || error.includes('retention policy not found')) {
    const remedy = `Create the database or bucket ${db}, or check url, api and retentionPolicy.`;
    return new MillraceError('INFLUX_NOT_FOUND', `${words}. ${remedy}`);
  }
  return status === 408 || status === 429 || status >= 500 || STORAGE_FAULT.test(error)
    ? new MillraceError('INFLUX_UNAVAILABLE', words, { retriable: true })
    : new MillraceError('INFLUX_REFUSED', words);
}
