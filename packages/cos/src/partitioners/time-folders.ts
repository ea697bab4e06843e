import { tzOffset } from '@date-fns/tz';
import { choiceOption, MillraceError } from '@millrace/core';
import { Memo } from './memo.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
const FIRST_MS = Date.parse('0001-01-01T00:00:00Z');
const END_MS = Date.parse('+010000-01-01T00:00:00Z');

const day = (iso: string): string => `dt=${iso.slice(0, 10)}`;
const hour = (iso: string): string => `${day(iso)}/hour=${iso.slice(11, 13)}`;
const year = (iso: string): string => `year=${iso.slice(0, 4)}`;

/** A folder is the same throughout each step. */
const GRANULARITIES = {
  year: { stepMs: DAY_MS, name: year },
  month: { stepMs: DAY_MS, name: (iso: string) => `${year(iso)}/month=${iso.slice(5, 7)}` },
  day: { stepMs: DAY_MS, name: day },
  hour: { stepMs: HOUR_MS, name: hour },
  minute: { stepMs: MINUTE_MS, name: (iso: string) => `${hour(iso)}/minute=${iso.slice(14, 16)}` },
};

export type Granularity = 'year' | 'month' | 'day' | 'hour' | 'minute';

export interface TimeOptions {
  /** An IANA name, such as `'Europe/Paris'`. Default UTC, whatever the machine's zone. */
  timeZone?: string;
  /**
   * Default `'day'`, which gives `dt=2026-03-01`. Finer ones add `/hour=09` and `/minute=05`.
   * Coarser ones give `year=2026` and `year=2026/month=03`.
   */
  granularity?: Granularity;
}

/** Names the folders of times. What is no time, or is outside the years 1 to 9999, goes to 1970. */
export class TimeFolders {
  readonly #stepMs: number;
  readonly #folders: Memo<number, string>;
  readonly #offsetAt: (instantMs: number) => number;

  constructor({ timeZone, granularity = 'day' }: TimeOptions) {
    choiceOption('granularity', granularity, Object.keys(GRANULARITIES));
    const { stepMs, name } = GRANULARITIES[granularity];
    this.#stepMs = stepMs;
    this.#folders = new Memo((step) => name(new Date(step * stepMs).toISOString()));
    this.#offsetAt = timeZone === undefined ? () => 0 : zoneOffsets(timeZone);
  }

  ofInstant(ms: number): string {
    return this.ofWallClock(ms >= FIRST_MS && ms < END_MS ? ms + this.#offsetAt(ms) : NaN);
  }

  /** For a time as the zone's clocks show it, counted as if it were UTC. */
  ofWallClock(ms: number): string {
    return this.#folders.get(ms >= FIRST_MS && ms < END_MS ? Math.floor(ms / this.#stepMs) : 0);
  }
}

function zoneOffsets(timeZone: string): (instantMs: number) => number {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch (cause) {
    const message = `timeZone must be an IANA name such as "Europe/Paris", but is "${timeZone}".`;
    throw new MillraceError('INVALID_OPTION', message, { cause });
  }
  const exact = (ms: number): number => Math.round(tzOffset(timeZone, new Date(ms)) * MINUTE_MS);
  // Asking Intl takes microseconds. NaN marks the rare hour in which the clocks change.
  const byHour = new Memo((hours: number) => {
    const offset = exact(hours * HOUR_MS);
    return offset === exact((hours + 1) * HOUR_MS - 1) ? offset : NaN;
  });
  return (ms) => {
    const offset = byHour.get(Math.floor(ms / HOUR_MS));
    return Number.isNaN(offset) ? exact(ms) : offset;
  };
}
