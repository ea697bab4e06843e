import { messageOf, MillraceError } from '../../errors.js';

/** How far a connection has come. It has `greeted` once it knows the broker's versions. */
export type Stage = 'dialing' | 'securing' | 'greeting' | 'greeted' | 'serving';

export interface Circumstances {
  address: string;
  stage: Stage;
  usesTls: boolean;
  usesSasl: boolean;
  /** Once the settings have worked, a broker that hangs up early is an outage, not a mistake. */
  hasWorked: boolean;
}

const HANG_UPS = new Set(['ECONNRESET', 'EPIPE', 'ETIMEDOUT', 'ECONNABORTED']);

export function closedError(): MillraceError {
  return new MillraceError('CLOSED', 'The connection to Kafka is closed. Make a new client.');
}

export function unreachable(message: string, cause?: unknown): MillraceError {
  return new MillraceError('BROKER_UNREACHABLE', message, { cause, retriable: true });
}

export function silent(address: string, request: string, waitedMs: number): MillraceError {
  const message = `${address} did not answer ${request} for ${Math.round(waitedMs)} ms.`;
  return new MillraceError('REQUEST_TIMEOUT', message, { retriable: true });
}

export function replaced(address: string): MillraceError {
  const message = `The connection to ${address} was replaced, as another one had hung.`;
  return new MillraceError('CONNECTION_LOST', message, { retriable: true });
}

/** Says what it means that a socket failed, or with no `cause`, that the broker hung up. */
export function socketFailure(at: Circumstances, cause?: NodeJS.ErrnoException): MillraceError {
  const { address, stage, hasWorked } = at;
  const isHangUp = !cause || HANG_UPS.has(cause.code ?? '');
  if (stage === 'dialing') {
    return unreachable(`${address} is unreachable (${cause?.code ?? 'closed'}).`, cause);
  }
  if (at.usesTls && !isHangUp && (stage === 'securing' || stage === 'greeting')) {
    return tlsFailure(address, cause);
  }
  if (!hasWorked && stage === 'securing') {
    const message = `${address} hung up in the TLS handshake. If it expects no TLS, leave out ssl, or use a plaintext: URI.`;
    return new MillraceError('TLS_FAILED', message, { cause });
  }
  if (!hasWorked && (stage === 'greeting' || (stage === 'greeted' && !at.usesSasl))) {
    return closedEarly(at, cause);
  }
  const message = `The connection to ${address} was lost (${cause?.code ?? 'it hung up'}).`;
  return new MillraceError('CONNECTION_LOST', message, { cause, retriable: true });
}

export function tlsFailure(address: string, cause: unknown): MillraceError {
  const { reason, code } = cause as { reason?: string; code?: string };
  return new MillraceError(
    'TLS_FAILED',
    `TLS with ${address} failed: ${reason ?? messageOf(cause)} (${code ?? 'no code'}). Check that ` +
      'it is a TLS listener, that ssl.ca signed its certificate, and ssl.cert and ssl.key if it asks for ours.',
    { cause },
  );
}

export function badReply(at: Circumstances, cause: unknown): MillraceError {
  if (at.stage === 'greeting' && !at.hasWorked) return closedEarly(at, cause);
  const message = `${at.address} sent a reply that cannot be read: ${messageOf(cause)}.`;
  return new MillraceError('BAD_REPLY', message, { cause, retriable: true });
}

function closedEarly({ address, stage, usesTls }: Circumstances, cause: unknown): MillraceError {
  let remedy = 'If it expects TLS, set ssl or use a secure: URI; else check that it is Kafka.';
  if (usesTls) remedy = "If it expects a client's certificate, set ssl.cert and ssl.key.";
  if (stage === 'greeted') remedy = 'If it expects a login, set sasl.';
  const message = `${address} ended the connection without serving a request. ${remedy}`;
  return new MillraceError('BROKER_CLOSED_EARLY', message, { cause });
}
