import { messageOf, MillraceError } from '@millrace/core/errors';

const THROTTLED = /Throttl|OverLimit/;
const MISSING_QUEUE = /QueueDoesNotExist|NonExistentQueue/;
const BAD_CREDENTIALS = /Signature|Token|UnrecognizedClient|InvalidSecurity|InvalidAccessKey/;
const NETWORK =
  /^(E(CONN\w+|PIPE|TIMEDOUT|(HOST|NET)(UNREACH|DOWN)|NOTFOUND|AI_AGAIN|ADDRNOTAVAIL))$/;

interface SdkError {
  name?: string;
  code?: string;
  $metadata?: { httpStatusCode?: number };
}

export function isThrottling(code: string | undefined): boolean {
  return THROTTLED.test(code ?? '');
}

/** What to throw for an error of the SDK. One that is not known is given back as it is. */
export function translateError(error: unknown, action: string, queue: string): unknown {
  const { name = '', code = '', $metadata } = (error ?? {}) as SdkError;
  const status = $metadata?.httpStatusCode ?? 0;
  const failed = `${action} on the queue ${queue} failed`;

  const isUnreachable = name === 'TimeoutError' || NETWORK.test(code);
  if (isUnreachable || isThrottling(name) || status >= 500 || status === 429 || status === 408) {
    const detail = status ? `HTTP ${status}, ${name}` : messageOf(error) || code;
    return new MillraceError('SQS_UNAVAILABLE', `${failed}: ${detail}.`, {
      cause: error,
      retriable: true,
    });
  }
  if (name === 'CredentialsProviderError') {
    // In a running mirror, a renewal has failed. At the start nothing is retried.
    return new MillraceError(
      'SQS_NO_CREDENTIALS',
      `${failed}, as the SDK got no credentials: ${messageOf(error)}`,
      { cause: error, retriable: true },
    );
  }
  if (MISSING_QUEUE.test(name)) {
    return new MillraceError(
      'SQS_QUEUE_NOT_FOUND',
      `The queue ${queue} does not exist, or these credentials cannot see it. ` +
        'Create it, or check its name, region and account.',
      { cause: error },
    );
  }
  if (BAD_CREDENTIALS.test(name)) {
    // No cause: AWS quotes the signed request, session token included.
    return new MillraceError(
      'SQS_BAD_CREDENTIALS',
      `${failed}: AWS refused the credentials (${name}). Check the keys and this machine's clock.`,
    );
  }
  if (status === 403 || name.includes('AccessDenied')) {
    return new MillraceError(
      'SQS_ACCESS_DENIED',
      `${failed}: ${name}. Grant sqs:${action.replace('Batch', '')} on the queue, ` +
        'and the use of its KMS key if it has one.',
      { cause: error },
    );
  }
  if (status < 400) return error;
  return new MillraceError('SQS_REQUEST_REFUSED', `${failed}: ${name}: ${messageOf(error)}`, {
    cause: error,
  });
}
