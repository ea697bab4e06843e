import type * as Grpc from '@grpc/grpc-js';
import { MillraceError } from '@millrace/core';
import type { Method } from './messages.js';

export interface NsdbClientOptions {
  /** `host:port`. */
  address: string;
  timeoutMs: number;
  headers: Readonly<Record<string, string>>;
}

/** CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. */
const PASSING_STATUSES = new Set([1, 4, 8, 10, 13, 14]);
/** PERMISSION_DENIED and UNAUTHENTICATED. */
const AUTH_STATUSES = new Set([7, 16]);

interface Channel {
  client: Grpc.Client;
  metadata: Grpc.Metadata;
}

/** Makes unary calls to one server. It loads gRPC and connects on first use. */
export class NsdbClient {
  private channel: Promise<Channel> | undefined;

  constructor(private readonly options: NsdbClientOptions) {}

  async call<Request, Reply>(method: Method<Request, Reply>, request: Request): Promise<Reply> {
    const { client, metadata } = await (this.channel ??= this.connect());
    const { path, encode, decode } = method;
    const deadline = Date.now() + this.options.timeoutMs;
    return new Promise((resolve, reject) => {
      client.makeUnaryRequest(
        path,
        encode,
        decode,
        request,
        metadata,
        { deadline },
        (error, reply) => {
          if (error) reject(this.errorOf(error));
          else resolve(reply as Reply);
        },
      );
    });
  }

  async close(): Promise<void> {
    const { channel } = this;
    this.channel = undefined;
    (await channel)?.client.close();
  }

  private async connect(): Promise<Channel> {
    const { Client, credentials, Metadata } = await import('@grpc/grpc-js');
    const metadata = new Metadata();
    for (const [name, value] of Object.entries(this.options.headers)) metadata.set(name, value);
    const client = new Client(`dns:${this.options.address}`, credentials.createInsecure(), {
      // By default gRPC waits up to two minutes before it tries a lost server again.
      'grpc.initial_reconnect_backoff_ms': 200,
      'grpc.max_reconnect_backoff_ms': 2000,
      // Without pings, a connection that died in silence would fail every call until TCP gave up.
      'grpc.keepalive_time_ms': 300_000,
      'grpc.use_local_subchannel_pool': 1,
      'grpc.enable_retries': 0,
      'grpc.enable_channelz': 0,
    });
    return { client, metadata };
  }

  private errorOf(cause: Grpc.ServiceError): MillraceError {
    const server = `NSDb at ${this.options.address}`;
    if (AUTH_STATUSES.has(cause.code)) {
      // The server's words are left out, as they may quote the token.
      return new MillraceError(
        'NSDB_UNAUTHORIZED',
        `${server} refused the call (gRPC status ${cause.code}). Give a token that may describe and write the metric.`,
      );
    }
    return PASSING_STATUSES.has(cause.code)
      ? new MillraceError('NSDB_UNAVAILABLE', `${server} did not answer: ${cause.message}`, {
          cause,
          retriable: true,
        })
      : new MillraceError('NSDB_CALL_FAILED', `${server} failed a call: ${cause.message}`, {
          cause,
        });
  }
}
