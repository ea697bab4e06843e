import type { Place } from './place.js';
import type { Interval, TimeRange } from './plan.js';

const DAY_MS = 86_400_000;
const UNIT_MS = new Map(
  Object.entries({ ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS }),
);
const NAMED_INTERVALS = new Map<string, Interval>([
  ['second', { ms: 1000 }],
  ['minute', { ms: 60_000 }],
  ['hour', { ms: 3_600_000 }],
  ['day', { ms: DAY_MS }],
  ['week', { ms: 7 * DAY_MS }],
  ['month', { months: 1 }],
  ['quarter', { months: 3 }],
  ['year', { months: 12 }],
]);

/** NaN unless it is a length of time. A capital M is refused: Elasticsearch means months by it. */
function durationMs(text: string): number {
  const [, count, unit = ''] = /^\s*(\d{1,6})\s*([a-z]+)\s*$/i.exec(text) ?? [];
  return unit === 'M' ? NaN : Number(count) * (UNIT_MS.get(unit.toLowerCase()) ?? NaN);
}

export function parseInterval(place: Place): Interval {
  const named = NAMED_INTERVALS.get(place.text().trim().toLowerCase());
  const ms = durationMs(place.text());
  if (named ?? ms > 0) return named ?? { ms };
  const names = [...NAMED_INTERVALS.keys()].join(', ');
  return place.expected(`a length such as "30s", "5m", "1h" or "7d", or one of ${names}`);
}

export function parseTimeZone(place: Place): string {
  if (!place.isGiven) return 'UTC';
  const timeZone = place.text().trim();
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return place.expected('a time zone such as "Europe/Berlin"');
  }
}

export function parseTimeRange(place: Place): TimeRange {
  if (!place.isGiven) return {};
  place.allow(['from', 'to', 'max_disorder']);
  const [from, to] = [place.get('from'), place.get('to')].map((end) =>
    end.isGiven ? end.time() : undefined,
  );
  if ((from ?? -Infinity) > (to ?? Infinity)) place.fail('from is later than to');
  const disorder = place.get('max_disorder');
  if (!disorder.isGiven) return { from, to };
  if (to === undefined) return disorder.fail('this says when to stop reading, so it needs "to"');
  const readUntil = to + durationMs(disorder.text());
  return Number.isNaN(readUntil)
    ? disorder.expected('a length such as "5m"')
    : { from, to, readUntil };
}
