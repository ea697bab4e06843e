import { setMaxListeners } from 'node:events';
import type * as S3 from '@aws-sdk/client-s3';
import { abortable, MillraceError } from '@millrace/core';
import { Hedger } from './hedger.js';
import { describeS3Error, type S3Action } from './s3-errors.js';

export type S3Sdk = typeof S3;

/** An `S3Client`. It is typed by its shape, so that those who use no S3 need no AWS SDK. */
export interface S3ClientLike {
  send(command: never): unknown;
  destroy(): void;
}

/** A client, or a function that makes one when it is first needed. */
export type S3ClientSource = S3ClientLike | (() => S3ClientLike | Promise<S3ClientLike>);

export interface S3Call {
  sdk: S3Sdk;
  client: Pick<S3.S3Client, 'send'>;
  options: { abortSignal: AbortSignal };
}

export interface S3Request extends Omit<S3Action, 'bucket'> {
  bodyBytes?: number;
  /** It is not safe to send again while it may still be running. */
  once?: boolean;
}

export async function loadS3Sdk(): Promise<S3Sdk> {
  try {
    return await import('@aws-sdk/client-s3');
  } catch (cause) {
    const message = 'S3Store needs the AWS SDK. Run: npm install @aws-sdk/client-s3';
    throw new MillraceError('MISSING_DEPENDENCY', message, { cause });
  }
}

/** Sends requests to one bucket, each with a deadline, and explains their failures. */
export class S3Connection {
  readonly bucket: string;
  readonly #source: S3ClientSource;
  readonly #timeoutMs: number;
  readonly #hedger = new Hedger();
  #sdk: S3Sdk | undefined;
  #client: Promise<S3ClientLike> | undefined;

  constructor(bucket: string, source: S3ClientSource, timeoutMs: number) {
    this.bucket = bucket;
    this.#source = source;
    this.#timeoutMs = timeoutMs;
  }

  /** The deadline covers all of `send`: the SDK's own retries, and reading the reply's body. */
  async request<T>(
    { key, right, bodyBytes = 0, once }: S3Request,
    signal: AbortSignal | undefined,
    send: (call: S3Call) => Promise<T>,
  ): Promise<T> {
    const sdk = (this.#sdk ??= await loadS3Sdk());
    const client = (await (this.#client ??= this.#makeClient())) as S3Call['client'];

    signal?.throwIfAborted();
    const request = new AbortController();
    const abort = (): void => request.abort(signal?.reason);
    const timer = setTimeout(() => request.abort(this.#timeout()), this.#timeoutMs);
    // Requests share their caller's signal, and Node prints a warning at the eleventh listener.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', abort);
    const fail = (error: unknown): never => {
      throw describeS3Error(error, { bucket: this.bucket, key, right });
    };
    const attempt = (abortSignal: AbortSignal): Promise<T> =>
      send({ sdk, client, options: { abortSignal } }).catch(fail);
    try {
      return await (once
        ? abortable(attempt(request.signal), request.signal)
        : this.#hedger.race(bodyBytes, request.signal, attempt));
    } catch (error) {
      signal?.throwIfAborted();
      return fail(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  /** Destroys the client only if it was made here. */
  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    if (typeof this.#source === 'function') (await client)?.destroy();
  }

  #makeClient(): Promise<S3ClientLike> {
    const source = this.#source;
    const making = Promise.resolve(typeof source === 'function' ? source() : source);
    making.catch(() => (this.#client = undefined));
    return making;
  }

  #timeout(): Error {
    const error = new Error(`not done within requestTimeoutMs, ${this.#timeoutMs} ms`);
    return Object.assign(error, { name: 'TimeoutError' });
  }
}
