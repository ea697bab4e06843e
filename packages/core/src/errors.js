/** What Millrace throws. Branch on `code` and `retriable`; the message is for people. */
export class MillraceError extends Error {
  name = 'MillraceError';
  code;
  retriable;
  constructor(code, message, options = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retriable = options.retriable ?? false;
  }
}
/** Whether an error, ours or anyone's, carries `retriable: true`. */
export function isRetriable(error) {
  return error?.retriable === true;
}
export function hasCode(error, code) {
  return error?.code === code;
}
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
/** Returns an option's value once it is known to be a whole number of at least `minimum`. */
export function integerOption(name, value, minimum = 1) {
  if (Number.isSafeInteger(value) && value >= minimum) return value;
  const given = typeof value === 'number' ? String(value) : `a ${typeof value}`;
  throw new MillraceError(
    'INVALID_OPTION',
    `${name} must be a whole number of at least ${minimum}, but is ${given}.`,
  );
}
