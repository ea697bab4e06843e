import { MillraceError } from '@millrace/core';

/** Checked here because gRPC's own complaint about a header quotes its value. */
export function headerValue(option: string, value: string): string {
  const trimmed = value.trim();
  if (/^[ -~]+$/.test(trimmed)) return trimmed;
  throw new MillraceError('INVALID_OPTION', `${option} must be one line of printable ASCII.`);
}
