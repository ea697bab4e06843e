import { isRetriable, MillraceError } from '@millrace/core';

/** The errors that a client can mend. Others may name brokers, so their messages stay here. */
const STATUS_BY_CODE = new Map([
  ['INVALID_JSON', 400],
  ['INVALID_QUERY', 400],
  ['INVALID_REQUEST', 400],
  ['FORBIDDEN', 403],
  ['NOT_FOUND', 404],
  ['METHOD_NOT_ALLOWED', 405],
  ['BODY_TOO_LARGE', 413],
  ['QUERY_TOO_LARGE', 413],
  ['STATE_TOO_LARGE', 422],
  ['TOO_MANY_GROUPS', 422],
  ['TOO_MANY_RESULTS', 422],
  ['TOO_MANY_QUERIES', 429],
  ['TOO_MANY_SOCKETS', 429],
]);

export interface ErrorReply {
  status: number;
  /** `{"error":{"code":...,"message":...}}` */
  json: string;
}

export function errorReply(error: unknown, onHidden: (error: unknown) => void): ErrorReply {
  const code = error instanceof MillraceError ? error.code : 'INTERNAL_ERROR';
  const status = STATUS_BY_CODE.get(code);
  if (status === undefined) onHidden(error);
  const message =
    status === undefined
      ? 'The server could not answer. Its onError hook has the details.'
      : (error as Error).message;
  return {
    status: status ?? (isRetriable(error) ? 503 : 500),
    json: JSON.stringify({ error: { code, message } }),
  };
}
