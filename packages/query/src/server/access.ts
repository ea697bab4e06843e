import type { IncomingMessage } from 'node:http';
import { MillraceError } from '@millrace/core';
import type { Conditions } from '../language/query.js';
import type { AccessRequest, QueryServerOptions } from './options.js';
import { isObject } from './request-body.js';

export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

const PROXY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

/** Decides who may ask what, and knows the address that they ask at. */
export class Access {
  private readonly topics: Set<string>;
  private readonly origins: Set<string>;
  private readonly publicUrl: URL | undefined;

  constructor(
    private readonly options: QueryServerOptions,
    private readonly basePath: string,
  ) {
    const { topic, topics = [], allowedOrigins = [], publicUrl } = options;
    this.topics = new Set(topic === undefined ? topics : [topic, ...topics]);
    if (this.topics.size === 0) {
      throw new MillraceError('INVALID_OPTION', 'Name what may be queried: give topic or topics.');
    }
    this.origins = new Set(allowedOrigins.map((one) => httpUrl('allowedOrigins', one).origin));
    this.publicUrl = publicUrl === undefined ? undefined : httpUrl('publicUrl', publicUrl);
  }

  /** Where this client reaches the base path. It ends without a slash. */
  baseUrl(request: IncomingMessage): string {
    if (this.publicUrl) return this.publicUrl.origin + this.publicUrl.pathname.replace(/\/$/, '');
    const forwarded = (name: string): string | undefined =>
      this.options.trustProxy
        ? request.headersDistinct[`x-forwarded-${name}`]?.[0]?.split(',')[0]?.trim()
        : undefined;
    const protocol = forwarded('proto') ?? ('encrypted' in request.socket ? 'https' : 'http');
    const scheme = /^(https|wss)$/i.test(protocol) ? 'https' : 'http';
    const address = `${scheme}://${forwarded('host') ?? request.headers.host ?? ''}`;
    if (!URL.canParse(address)) {
      throw new MillraceError('INVALID_REQUEST', 'The request needs a valid Host header.');
    }
    const url = new URL(address);
    url.pathname = (forwarded('prefix') ?? '').replace(/\/$/, '') + this.basePath;
    return url.origin + url.pathname.replace(/\/$/, '');
  }

  /** Refuses other sites' pages and, with no hook to ask, other machines. */
  checkCaller(request: IncomingMessage): void {
    const { origin, 'sec-fetch-mode': mode, 'sec-fetch-site': site } = request.headers;
    const base = new URL(this.baseUrl(request));
    if (!this.options.authorize && !isLocal(request)) {
      throw forbidden(
        'Without an authorize hook, this server answers only at localhost, and through no proxy.',
      );
    }
    // A page's image or script tag makes a request with no Origin.
    if (mode === 'no-cors' && site !== undefined && site !== 'same-origin') {
      throw forbidden('Pages of other origins must call with fetch or a WebSocket.');
    }
    if (origin !== undefined && origin !== base.origin && !this.origins.has(origin)) {
      throw forbidden('Pages of this origin may not call. Add it to allowedOrigins.');
    }
  }

  /** Gives the filter that the hook imposes, if any. */
  async authorize(
    action: AccessRequest['action'],
    topic: string,
    request: IncomingMessage,
  ): Promise<Conditions | undefined> {
    if (!this.topics.has(topic)) {
      throw new MillraceError(
        'NOT_FOUND',
        'That topic is not served. Name one that is by ?topic=.',
      );
    }
    const { authorize } = this.options;
    const decision: unknown = authorize ? await authorize({ action, topic, request }) : true;
    if (decision === true) return undefined;
    if (isObject(decision) && isObject(decision.filter)) return decision.filter;
    throw forbidden(`You may not ${action} here.`);
  }
}

function isLocal({ headers, socket }: IncomingMessage): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    // A page can point its own name at 127.0.0.1, and then shares our origin in all but the Host.
    isLoopback((headers.host ?? '').replace(/:\d+$/, '')) &&
    // A proxy on this machine makes all its clients look local.
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}

export function forbidden(message: string): MillraceError {
  return new MillraceError('FORBIDDEN', message);
}

function httpUrl(option: string, text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new MillraceError('INVALID_OPTION', `${option} takes a URL such as https://example.com.`);
}
