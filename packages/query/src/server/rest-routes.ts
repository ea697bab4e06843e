import type { IncomingMessage, ServerResponse } from 'node:http';
import { integerOption, MillraceError } from '@millrace/core';
import { QUERY_TYPES } from '../language/parse-query.js';
import { Place } from '../language/place.js';
import type { Query } from '../language/query.js';
import { forbidden, type Access } from './access.js';
import type { Channels } from './channels.js';
import type { ErrorReply } from './http-errors.js';
import type { QueryServerOptions } from './options.js';
import { decodeId, encodeId } from './query-id.js';
import { isObject, parseBody, readBody, splitObjects } from './request-body.js';

/** A request's path below the base path, and its search parameters. */
export interface Target {
  path: string;
  parameters: URLSearchParams;
}

interface Reply {
  type: 'text/plain' | 'application/json';
  body: string;
}

/** Everything under `/rest`. */
export class RestRoutes {
  private readonly maxBodyBytes: number;
  private readonly unopenedTimeoutMs: number;

  constructor(
    private readonly options: QueryServerOptions,
    private readonly access: Access,
    private readonly channels: Channels,
    private readonly explain: (error: unknown) => ErrorReply,
    private readonly closed: AbortSignal,
  ) {
    this.maxBodyBytes = integerOption('maxBodyBytes', options.maxBodyBytes ?? 2 ** 20);
    this.unopenedTimeoutMs = integerOption(
      'unopenedTimeoutMs',
      options.unopenedTimeoutMs ?? 30_000,
    );
  }

  /** Never rejects. */
  async handle(request: IncomingMessage, response: ServerResponse, target: Target): Promise<void> {
    const ended = new AbortController();
    const end = (): void => ended.abort(this.closed.reason);
    response.once('close', end);
    this.closed.addEventListener('abort', end, { signal: ended.signal });

    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    let reply: Reply;
    try {
      this.access.checkCaller(request);
      allowOrigin(request, response);
      if (request.method === 'OPTIONS') return void response.writeHead(204).end();
      reply = await this.route(request, target, ended.signal);
    } catch (error) {
      if (response.destroyed) return;
      const { status, json } = this.explain(error);
      response.statusCode = status;
      reply = { type: 'application/json', body: json };
    }
    response.setHeader('Content-Type', `${reply.type}; charset=utf-8`).end(reply.body);
  }

  private route(request: IncomingMessage, target: Target, signal: AbortSignal): Promise<Reply> {
    const topic = target.parameters.get('topic') ?? this.options.topic ?? '';
    const [isQuery, name] = /^\/rest\/query(?:\/([^/]+))?\/?$/.exec(target.path) ?? [];
    const only = (method: string): void => {
      if (request.method === method) return;
      throw new MillraceError('METHOD_NOT_ALLOWED', `This route takes ${method}.`);
    };
    if (target.path === '/rest/import') {
      only('POST');
      return this.import(request, topic);
    }
    if (!isQuery) throw new MillraceError('NOT_FOUND', 'There is no such route.');
    if (name === undefined || QUERY_TYPES.some((type) => type === name)) {
      only('POST');
      return this.create(request, topic, name, signal);
    }
    if (request.method === 'POST') new Place(name, 'the path').oneOf(QUERY_TYPES);
    only('GET');
    return this.read(request, name, signal);
  }

  private async create(
    request: IncomingMessage,
    topic: string,
    routeType: string | undefined,
    signal: AbortSignal,
  ): Promise<Reply> {
    const filter = await this.access.authorize('create', topic, request);
    const text = await readBody(request, this.maxBodyBytes);
    const body = text.trim() === '' ? {} : parseBody(text);
    const query = isObject(body) ? { type: routeType ?? 'count', ...body } : body;
    const type = new Place(query).get('type');
    if (routeType && type.oneOf(QUERY_TYPES) !== routeType)
      type.expected(`"${routeType}", as in the path`);

    const openChannel = this.channels.prepare({ topic, query }, filter);
    const id = encodeId({ topic, query });
    signal.throwIfAborted();
    openChannel().expectClient(this.unopenedTimeoutMs);
    const url = `${this.access.baseUrl(request).replace(/^http/, 'ws')}/ws/query/${id}`;
    return { type: 'text/plain', body: url };
  }

  private async read(request: IncomingMessage, id: string, signal: AbortSignal): Promise<Reply> {
    const { topic, query } = decodeId(id);
    const filter = await this.access.authorize('read', topic, request);
    const result = await this.options.engine.run(topic, query as Query, { filter, signal });
    return { type: 'application/json', body: JSON.stringify(result) };
  }

  private async import(request: IncomingMessage, topic: string): Promise<Reply> {
    const producer = this.options.importWith;
    if (!producer) throw new MillraceError('NOT_FOUND', 'Import is off. importWith turns it on.');
    if (await this.access.authorize('import', topic, request)) {
      throw forbidden('A filter cannot limit what is imported, so authorize must answer true.');
    }
    const values = splitObjects(await readBody(request, this.maxBodyBytes));
    await producer.sendBatch(values.map((value) => ({ topic, value })));
    return { type: 'text/plain', body: 'OK' };
  }
}

/** Only for an origin that has passed the check. */
function allowOrigin({ headers }: IncomingMessage, response: ServerResponse): void {
  if (headers.origin === undefined) return;
  response.setHeader('Access-Control-Allow-Origin', headers.origin);
  response.setHeader('Access-Control-Allow-Credentials', 'true');
  response.setHeader(
    'Access-Control-Allow-Headers',
    headers['access-control-request-headers'] ?? '',
  );
}
