import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { abortable, integerOption, MillraceError } from '@millrace/core';
import type { WebSocket, WebSocketServer } from 'ws';
import type { Access } from './access.js';
import type { Channels } from './channels.js';
import { ClientSocket } from './client-socket.js';
import type { ErrorReply } from './http-errors.js';
import type { QueryServerOptions } from './options.js';
import { decodeId } from './query-id.js';
import type { Target } from './rest-routes.js';

export const SOCKET_PATH = '/ws/query/';

/** A client's message only asks for the current result, so it needs no room. */
const MAX_MESSAGE_BYTES = 4096;
const GOING_AWAY = 1001;
/** Node takes a longer interval for 1 ms. */
const MAX_INTERVAL_MS = 2 ** 31 - 1;

/** The WebSockets under `/ws/query`. */
export class SocketRoute {
  private readonly clients = new Map<WebSocket, ClientSocket>();
  private readonly handshakes: WebSocketServer;
  private readonly maxSockets: number;
  private readonly pinger: NodeJS.Timeout;

  constructor(
    Handshakes: typeof WebSocketServer,
    options: QueryServerOptions,
    private readonly access: Access,
    private readonly channels: Channels,
    private readonly explain: (error: unknown) => ErrorReply,
    private readonly closed: AbortSignal,
  ) {
    this.maxSockets = integerOption('maxSockets', options.maxSockets ?? 10_000);
    this.handshakes = new Handshakes({
      noServer: true,
      clientTracking: false,
      autoPong: false,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    this.pinger = setInterval(
      () => this.clients.forEach((client) => client.pingOrDrop()),
      Math.min(integerOption('pingIntervalMs', options.pingIntervalMs ?? 30_000), MAX_INTERVAL_MS),
    ).unref();
  }

  /** Never rejects. */
  async upgrade(
    request: IncomingMessage,
    stream: Duplex,
    head: Buffer,
    target: Target,
  ): Promise<void> {
    stream.on('error', () => stream.destroy());
    try {
      this.access.checkCaller(request);
      const asked = decodeId(target.path.slice(SOCKET_PATH.length));
      const filter = await abortable(
        this.access.authorize('watch', asked.topic, request),
        this.closed,
      );
      if (this.clients.size >= this.maxSockets) {
        const message = `${this.maxSockets} sockets are open, which is all that maxSockets allows.`;
        throw new MillraceError('TOO_MANY_SOCKETS', message, { retriable: true });
      }
      const openChannel = this.channels.prepare(asked, filter);
      const wantsEnvelope = (target.parameters.get('envelope') ?? 'false') !== 'false';
      this.handshakes.handleUpgrade(request, stream, head, (socket) => {
        const client = new ClientSocket(socket, wantsEnvelope);
        const channel = openChannel();
        this.clients.set(socket, client);
        socket.once('close', () => {
          this.clients.delete(socket);
          channel.remove(client);
        });
        channel.add(client);
      });
    } catch (error) {
      refuse(stream, this.explain(error));
    }
  }

  close(): void {
    clearInterval(this.pinger);
    this.handshakes.close();
    for (const socket of this.clients.keys()) {
      socket.close(GOING_AWAY);
      // The frame is written by now. Waiting for the answer would let one client hold us open.
      socket.terminate();
    }
  }
}

function refuse(stream: Duplex, { status, json }: ErrorReply): void {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    'Connection: close',
    'Content-Type: application/json; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(json)}`,
  ];
  stream.end(`${head.join('\r\n')}\r\n\r\n${json}`, () => stream.destroy());
}
