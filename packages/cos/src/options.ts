import { MillraceError, type JsonPath } from '@millrace/core';

export function fieldOption(field: JsonPath): JsonPath {
  if ((field as JsonPath | undefined)?.length) return field;
  const message = 'The field must be a key, a dotted path such as "user.id", or a list of keys.';
  throw new MillraceError('INVALID_OPTION', message);
}

/** Catches an option that is missing, or is the function that should have been called. */
export function requireMethod(name: string, value: unknown, method: string, example: string): void {
  if (typeof (value as Record<string, unknown> | undefined)?.[method] === 'function') return;
  throw new MillraceError('INVALID_OPTION', `${name} must be something like ${example}.`);
}
