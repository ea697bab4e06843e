import { integerOption, MillraceError } from '@millrace/core';

export interface Limits {
  /** Different queries open at once. One more fails with `TOO_MANY_QUERIES`. Default 1,000. */
  maxQueries: number;
  /** Groups that one query tracks. With more it fails with `TOO_MANY_GROUPS`. Default 250,000. */
  maxGroups: number;
  /** Rows or records in a result. With more it fails with `TOO_MANY_RESULTS`. Default 10,000. */
  maxResults: number;
  /**
   * About how much memory all queries' state may take, and again on each worker thread. The query
   * that would pass it fails with `STATE_TOO_LARGE`. Default 256 MiB.
   */
  maxStateBytes: number;
}

export function resolveLimits(given: Partial<Limits>): Limits {
  return {
    maxQueries: integerOption('maxQueries', given.maxQueries ?? 1000),
    maxGroups: integerOption('maxGroups', given.maxGroups ?? 250_000),
    maxResults: integerOption('maxResults', given.maxResults ?? 10_000),
    maxStateBytes: integerOption('maxStateBytes', given.maxStateBytes ?? 256 * 2 ** 20),
  };
}

export function tooManyQueries(maxQueries: number): MillraceError {
  return new MillraceError(
    'TOO_MANY_QUERIES',
    `${maxQueries} different queries are open, which is all that maxQueries allows. ` +
      'Close one, or try again later.',
    { retriable: true },
  );
}
