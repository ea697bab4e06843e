import { MillraceError } from '@millrace/core';

/**
 * A record that cannot be stored; the sinks reject it and go on. The message is the reason, by which
 * rejects are counted, so it names fields and never their values.
 */
export class BadRecord extends MillraceError {}

/** For a `catch` that handles only bad records: anything else is thrown on. */
export function reasonOf(error: unknown): string {
  if (error instanceof BadRecord) return error.message;
  throw error;
}

/** Runs at the start a check that every record would fail, to report it as a fault of the mapping. */
export function checkAtStart(check: () => void): void {
  try {
    check();
  } catch (error) {
    throw new MillraceError('INVALID_MAPPING', reasonOf(error));
  }
}
