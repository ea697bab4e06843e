import { messageOf, MillraceError } from '@millrace/core';

/** What a request was for, in the words of an error. */
export interface S3Action {
  bucket: string;
  key: string;
  right: 's3:PutObject' | 's3:GetObject' | 's3:ListBucket';
}

/**
 * Stands in for the SDK's error as a `cause`. That one holds the signed request, and S3 echoes
 * key ids and session tokens in its fields.
 */
export class S3Failure extends Error {
  /** The HTTP status, if there was a reply. */
  readonly status?: number;
  readonly requestId?: string;
  readonly code?: string;

  constructor(error: unknown) {
    super(messageOf(error));
    const { name = 'Error', code, $metadata } = error as SdkError;
    this.name = name;
    this.code = code;
    this.status = $metadata?.httpStatusCode;
    this.requestId = $metadata?.requestId;
  }
}

interface SdkError {
  name?: string;
  code?: string;
  $metadata?: { httpStatusCode?: number; requestId?: string };
}

/** Beside the server's own faults. */
const PASSING_STATUSES = [408, 409, 429];
const NOT_IMPLEMENTED = 501;
const PASSING_NAMES = [
  ...['SlowDown', 'InternalError', 'RequestTimeout', 'TimeoutError', 'KMS.ThrottlingException'],
  // An encrypted part gets a new ETag when the loser of a race lands after the winner.
  ...['BadDigest', 'IncompleteBody', 'NoSuchUpload', 'InvalidPart'],
  ...['ExpiredToken', 'TokenRefreshRequired', 'RequestTimeTooSkewed', 'CredentialsProviderError'],
  // A new bucket answers so until DNS knows it.
  'TemporaryRedirect',
];
const NETWORK_CODE = /^(E(?!RR_)[A-Z_]+|ERR_STREAM_PREMATURE_CLOSE)$/;

export function failureOf(error: unknown): S3Failure | undefined {
  const cause = error instanceof MillraceError ? error.cause : undefined;
  return cause instanceof S3Failure ? cause : undefined;
}

export function describeS3Error(error: unknown, { bucket, key, right }: S3Action): MillraceError {
  if (error instanceof MillraceError) return error;
  const cause = new S3Failure(error);
  const { name, status = 0, code = '' } = cause;
  const answer = `${status || code} ${name}: ${cause.message}`.trim();
  const target = `s3://${bucket}/${key}`;
  if (name === 'NoSuchBucket') {
    const message = `There is no bucket named ${bucket}. Create it, or check the name and endpoint.`;
    return new MillraceError('BUCKET_NOT_FOUND', message, { cause });
  }
  if (
    (status >= 500 && status !== NOT_IMPLEMENTED) ||
    PASSING_STATUSES.includes(status) ||
    PASSING_NAMES.includes(name) ||
    NETWORK_CODE.test(code)
  ) {
    const message = `The store did not serve ${target} (${answer}). If this lasts, check the client's endpoint and credentials.`;
    return new MillraceError('STORE_UNAVAILABLE', message, { cause, retriable: true });
  }
  if (name === 'InvalidObjectState') {
    const message = `${target} is in cold storage (${answer}). Restore it in S3, and then read it again.`;
    return new MillraceError('STORE_REFUSED', message, { cause });
  }
  if (status === 401 || status === 403) {
    const message = `Access to ${target} was denied (${answer}). Check the credentials, and that they have ${right} on ${bucket}.`;
    return new MillraceError('STORE_ACCESS_DENIED', message, { cause });
  }
  const message = `The request for ${target} failed (${answer}). Check the client's region and endpoint, and the store's options.`;
  return new MillraceError('STORE_REFUSED', message, { cause });
}
