import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import { messageOf, MillraceError } from '@millrace/core';
import { Access, isLoopback } from './access.js';
import { Channels } from './channels.js';
import { errorReply, type ErrorReply } from './http-errors.js';
import { mount } from './mount.js';
import type { QueryServerOptions } from './options.js';
import { RestRoutes, type Target } from './rest-routes.js';
import { SOCKET_PATH, SocketRoute } from './socket-route.js';

export interface QueryServer {
  /** Where the routes are, without a slash at the end. On your own server, once that listens. */
  readonly url: string;
  /** Closes its sockets and stops its queries. The engine, and a server of yours, stay open. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

/**
 * Serves an engine over HTTP: a POST of a query answers with the URL of a WebSocket, which sends
 * the current result and then each change.
 * @example
 * const engine = new QueryEngine({ brokers: ['localhost:9092'] });
 * const server = await serveQueries({ engine, topic: 'orders', port: 8080 });
 * console.log(`POST a query to ${server.url}/rest/query/count`);
 */
export async function serveQueries(options: QueryServerOptions): Promise<QueryServer> {
  const { host = '127.0.0.1', port = 0 } = options;
  const isProxied = options.publicUrl !== undefined || options.trustProxy === true;
  if (!options.authorize && (isProxied || (!options.server && !isLoopback(host)))) {
    throw new MillraceError(
      'INVALID_OPTION',
      `Other machines can reach ${isProxied ? 'a server behind a proxy' : host}, so say who may ` +
        'query: give the authorize option.',
    );
  }
  const basePath = `/${options.basePath ?? ''}/`.replace(/\/+/g, '/').slice(0, -1);
  const explain = (error: unknown): ErrorReply => errorReply(error, (it) => options.onError?.(it));
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const access = new Access(options, basePath);
  const channels = new Channels(options.engine, explain);
  const rest = new RestRoutes(options, access, channels, explain, closing.signal);
  const { WebSocketServer } = await import('ws');
  const sockets = new SocketRoute(
    WebSocketServer,
    options,
    access,
    channels,
    explain,
    closing.signal,
  );

  const server =
    options.server ?? createServer((_request, response) => response.writeHead(404).end());
  const unmount = mount(server, {
    request(request, response) {
      const target = targetOf(request, basePath);
      if (!target || !/^\/rest\/(query(\/|$)|import$)/.test(target.path)) return false;
      void rest.handle(request, response, target);
      return true;
    },
    upgrade(request, stream, head) {
      const target = targetOf(request, basePath);
      if (!target?.path.startsWith(SOCKET_PATH)) return false;
      void sockets.upgrade(request, stream, head, target);
      return true;
    },
  });

  async function close(): Promise<void> {
    closing.abort(new MillraceError('CLOSED', 'The server is closing.', { retriable: true }));
    unmount();
    sockets.close();
    await channels.close();
    if (options.server) return;
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
  }

  if (!options.server) {
    try {
      await once(server.listen(port, host), 'listening');
    } catch (cause) {
      await close();
      const message = `Cannot listen on ${host}:${port}: ${messageOf(cause)}`;
      throw new MillraceError('LISTEN_FAILED', message, { cause });
    }
  }
  let url = options.publicUrl?.replace(/\/$/, '');
  return {
    get url() {
      const origin = originOf(server);
      return url ?? (origin === undefined ? basePath : (url = origin + basePath));
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

function targetOf({ url = '' }: IncomingMessage, basePath: string): Target | undefined {
  if (!url.startsWith(`${basePath}/`)) return undefined;
  const [path = '', ...search] = url.slice(basePath.length).split('?');
  return { path, parameters: new URLSearchParams(search.join('?')) };
}

function originOf(server: Server): string | undefined {
  const bound = server.address();
  if (bound === null || typeof bound === 'string') return undefined;
  const address = ['::', '0.0.0.0'].includes(bound.address) ? '127.0.0.1' : bound.address;
  const host = address.includes(':') ? `[${address}]` : address;
  return `${server instanceof TlsServer ? 'https' : 'http'}://${host}:${bound.port}`;
}
