/** What this package throws. It has the fields of core's `MillraceError`. */
export class UriError extends Error {
  override readonly name: string = 'UriError';
  readonly code: string;
  /** True when the same call may succeed later. */
  readonly retriable: boolean;

  constructor(
    code: string,
    message: string,
    options: { cause?: unknown; retriable?: boolean } = {},
  ) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retriable = options.retriable ?? false;
  }
}

const MAX_QUOTED_LENGTH = 120;

/** Quotes a user's text for a message: short, on one line, and without a URL's credentials. */
export function quote(text: string): string {
  const credentialsEnd = text.lastIndexOf('@');
  const safe = credentialsEnd < 0 ? text : `…${text.slice(credentialsEnd)}`;
  return JSON.stringify(
    safe.length > MAX_QUOTED_LENGTH ? `${safe.slice(0, MAX_QUOTED_LENGTH)}…` : safe,
  );
}
