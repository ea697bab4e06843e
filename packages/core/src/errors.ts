export interface MillraceErrorOptions {
  cause?: unknown;
  /** True when the same call may succeed later. Default false. */
  retriable?: boolean;
}

/** What Millrace throws. Branch on `code` and `retriable`; the message is for people. */
export class MillraceError extends Error {
  override readonly name: string = 'MillraceError';
  readonly code: string;
  readonly retriable: boolean;

  constructor(code: string, message: string, options: MillraceErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retriable = options.retriable ?? false;
  }
}

/** Whether an error, ours or anyone's, carries `retriable: true`. */
export function isRetriable(error: unknown): boolean {
  return (error as { retriable?: unknown } | null | undefined)?.retriable === true;
}

export function hasCode(error: unknown, code: string): boolean {
  return (error as { code?: unknown } | null | undefined)?.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns an option's value once it is known to be a whole number of at least `minimum`. */
export function integerOption(name: string, value: number, minimum = 1): number {
  if (Number.isSafeInteger(value) && value >= minimum) return value;
  const given = typeof value === 'number' ? String(value) : `a ${typeof value}`;
  throw new MillraceError(
    'INVALID_OPTION',
    `${name} must be a whole number of at least ${minimum}, but is ${given}.`,
  );
}

/** Returns an option's value once it is known to be one of the choices. */
export function choiceOption<T>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw new MillraceError(
    'INVALID_OPTION',
    `${name} must be one of ${choices.join(', ')}, but is ${String(value)}.`,
  );
}
