import * as http from 'node:http';
import * as https from 'node:https';
import type { SecureContextOptions } from 'node:tls';
import { loadCodec, messageOf, MillraceError, sleep, systemClock } from '@millrace/core';
import { headerValue } from '../credential.js';
import { durationMs, type Duration } from '../duration.js';
import { oneOf } from '../mapping/options.js';

export interface InfluxConnectionOptions {
  /** The server, such as `'http://localhost:8086'`. It may have a path, as behind a proxy. */
  url: string;
  /** Sent as `Authorization: Token <token>`. */
  token?: string;
  /** For InfluxDB 1. */
  username?: string;
  password?: string;
  /** For the v2 endpoint, where a bit's db is the bucket. */
  org?: string;
  /** `/write` or `/api/v2/write`. Default: `'v2'` if `org` is set, otherwise `'v1'`. */
  api?: 'v1' | 'v2';
  /** For the v1 endpoint. Default: that of the database. */
  retentionPolicy?: string;
  /** Compresses requests, which pays over a slow or metered link. Default false. */
  gzip?: boolean;
  /** For an `https:` URL: a private authority, or a client certificate. */
  ssl?: SecureContextOptions;
  /** How long the server may stay silent during a request. Default 30 s. */
  timeout?: Duration;
}

export interface InfluxReply {
  status: number;
  /** The server's complaint, or the start of it. */
  error: string;
  /** The first line at fault, counted from 1, where InfluxDB 3 tells it. */
  line?: number;
}

const MAX_REPLY_BYTES = 64 * 1024;
/** A longer `Retry-After` is cut to this. */
const MAX_PAUSE_MS = 300_000;

/** Posts line protocol. It keeps connections open until it is closed. */
export class InfluxClient {
  /** Names the server, without credentials. */
  readonly origin: string;
  readonly #endpoint: URL;
  readonly #dbParameter: string;
  readonly #headers: Record<string, string> = { 'content-type': 'text/plain; charset=utf-8' };
  readonly #gzip: boolean;
  readonly #timeoutMs: number;
  readonly #protocol: typeof http | typeof https;
  readonly #agent: http.Agent;
  #pausedUntil = 0;

  constructor(options: InfluxConnectionOptions) {
    const { org, retentionPolicy } = options;
    const api = oneOf('api', options.api ?? (org ? 'v2' : 'v1'), ['v1', 'v2']);
    if (api === 'v2' && retentionPolicy) {
      throw new MillraceError(
        'INVALID_OPTION',
        'retentionPolicy is for the v1 endpoint. On v2, each bucket has its own retention.',
      );
    }
    const url = URL.canParse(options.url) ? new URL(options.url) : undefined;
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new MillraceError(
        'INVALID_OPTION',
        'url must start with http:// or https:// and name a server.',
      );
    }
    url.pathname = url.pathname.replace(/\/?$/, api === 'v1' ? '/write' : '/api/v2/write');
    if (retentionPolicy) url.searchParams.set('rp', retentionPolicy);
    if (api === 'v2' && org) url.searchParams.set('org', org);
    // Nanoseconds are the default of both endpoints.
    url.searchParams.delete('precision');
    const authorization = authorizationOf(options);
    if (authorization) this.#headers.authorization = authorization;
    this.#gzip = options.gzip ?? false;
    if (this.#gzip) this.#headers['content-encoding'] = 'gzip';
    this.origin = url.origin;
    this.#endpoint = url;
    this.#dbParameter = api === 'v1' ? 'db' : 'bucket';
    this.#timeoutMs = durationMs('timeout', options.timeout ?? 30_000, 1);
    this.#protocol = url.protocol === 'http:' ? http : https;
    this.#agent = new this.#protocol.Agent({ ...options.ssl, keepAlive: true });
  }

  /** Waits out an earlier reply's `Retry-After` first. Rejects only when no reply comes. */
  async post(db: string, lines: Buffer, signal: AbortSignal): Promise<InfluxReply> {
    while (performance.now() < this.#pausedUntil) {
      await sleep(systemClock, this.#pausedUntil - performance.now(), signal);
    }
    const url = new URL(this.#endpoint);
    url.searchParams.set(this.#dbParameter, db);
    const body = this.#gzip ? await (await loadCodec('gzip')).compress(lines, 1) : lines;
    try {
      return await this.#exchange(url, body, signal);
    } catch (cause) {
      signal.throwIfAborted();
      const reason = messageOf(cause) || (cause as { code?: string }).code;
      const message = `InfluxDB at ${this.origin} did not answer: ${reason ?? 'no reason given'}.`;
      throw new MillraceError('INFLUX_UNAVAILABLE', message, { cause, retriable: true });
    }
  }

  close(): void {
    this.#agent.destroy();
  }

  async #exchange(url: URL, body: Buffer, signal: AbortSignal): Promise<InfluxReply> {
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const options = {
        method: 'POST',
        headers: this.#headers,
        agent: this.#agent,
        signal,
        timeout: this.#timeoutMs,
      };
      const request = this.#protocol.request(url, options, resolve);
      request.on('timeout', () => request.destroy(new Error(`silent for ${this.#timeoutMs} ms`)));
      request.on('error', reject).end(body);
    });
    const pauseMs = Math.min(Number(response.headers['retry-after']) * 1000, MAX_PAUSE_MS);
    if (pauseMs > 0) this.#pausedUntil = Math.max(performance.now() + pauseMs, this.#pausedUntil);
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) {
      if (text.length < MAX_REPLY_BYTES) text += chunk as string;
    }
    return { status: response.statusCode ?? 0, ...complaintIn(text) };
  }
}

function authorizationOf({
  token,
  username,
  password = '',
}: InfluxConnectionOptions): string | undefined {
  if (token !== undefined) return `Token ${headerValue('token', token)}`;
  return username && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

interface Complaint {
  /** On the v1 endpoint. */
  error?: unknown;
  /** On v2. */
  message?: unknown;
  /** Beside the `error` of InfluxDB 3, which says only that a line is at fault. */
  data?: { error_message?: string; line_number?: number } | null;
}

/** A proxy may answer anything. */
function complaintIn(text: string): Omit<InfluxReply, 'status'> {
  if (text === '') return { error: text };
  try {
    const { error, message, data } = JSON.parse(text) as Complaint;
    const words = [message, error].find((each) => typeof each === 'string') ?? text;
    const detail = data?.error_message ? `: ${data.error_message}` : '';
    return { error: words + detail, line: data?.line_number };
  } catch {
    return { error: text };
  }
}
