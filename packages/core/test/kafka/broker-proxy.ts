import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { requireServer } from '../../../../tools/servers/index.js';
import * as apis from '../../src/kafka/protocol/apis.js';
import type { Api } from '../../src/kafka/protocol/apis.js';
import { WireReader, WireWriter } from '../../src/kafka/protocol/wire.js';

type Writable<T> = T extends Buffer ? T : { -readonly [Key in keyof T]: Writable<T[Key]> };
/** `'cut'` closes the connection in mid-reply; `'hang'` silences it for good. */
type Fate = 'cut' | 'hang' | undefined;
type AnyApi = Api<unknown, unknown>;

const APIS = new Map(Object.values(apis).map((api) => [api.key, api as AnyApi]));

export interface Seen {
  name: string;
  version: number;
  request: unknown;
  at: number;
  connection: number;
}

function eachFrame(socket: net.Socket, onFrame: (frame: Buffer) => void) {
  let pending = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readInt32BE(0)) {
      const frame = pending.subarray(4, 4 + pending.readInt32BE(0));
      pending = pending.subarray(4 + frame.length);
      onFrame(frame);
    }
  });
}

function framed(body: Buffer) {
  const length = Buffer.alloc(4);
  length.writeInt32BE(body.length);
  return Buffer.concat([length, body]);
}

export function encodeReply<Reply>(
  api: Api<unknown, Reply>,
  version: number,
  correlationId: number,
  reply: Reply,
) {
  const writer = new WireWriter({ version, flexible: version >= (api.flexibleSince ?? Infinity) });
  writer.buffer.writeInt32BE(correlationId, writer.reserve(4));
  if (writer.flexible) writer.unsignedVarint(0);
  api.reply.write(writer, reply);
  return Buffer.concat(writer.finish());
}

/** Stands between a client and the local broker, to watch requests and to spoil replies. */
export class BrokerProxy {
  readonly seen: Seen[] = [];
  readonly sockets = new Set<net.Socket>();
  port = 0;
  /** While set, new connections are closed at once. */
  isDown = false;
  private readonly edits = new Map<AnyApi, (reply: never, request: never) => Fate>();
  private readonly refusals = new Map<AnyApi, (request: never) => unknown>();
  private readonly delays = new Map<AnyApi, (request: never) => number>();
  private readonly hung = new Set<net.Socket>();
  private connections = 0;

  static async start() {
    const proxy = new BrokerProxy();
    const server = net.createServer({ noDelay: true }, (client) => proxy.serve(client));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    proxy.port = (server.address() as net.AddressInfo).port;
    onTestFinished(() => {
      server.close();
      proxy.cutAll();
    });
    return proxy;
  }

  get brokers() {
    return [`127.0.0.1:${this.port}`];
  }

  /** The edit may change the reply in place. */
  onReply<Request, Reply>(
    api: Api<Request, Reply>,
    edit: (reply: Writable<Reply>, request: Request) => Fate | undefined,
  ) {
    this.edits.set(api, edit);
  }

  onNextReply<Request, Reply>(
    api: Api<Request, Reply>,
    edit: (reply: Writable<Reply>, request: Request) => Fate | undefined,
  ) {
    this.onReply(api, (reply, request) => {
      this.edits.delete(api);
      return edit(reply, request);
    });
  }

  /** Where `answer` gives a reply, the broker never sees the request. */
  intercept<Request, Reply>(
    api: Api<Request, Reply>,
    answer: (request: Request) => Reply | undefined,
  ) {
    this.refusals.set(api, answer);
  }

  delayReplies<Request>(api: Api<Request, unknown>, delayMs: (request: Request) => number) {
    this.delays.set(api, delayMs);
  }

  requests<Request>(api: Api<Request, unknown>) {
    return this.seen.filter(({ name }) => name === api.name) as (Seen & { request: Request })[];
  }

  cutAll() {
    for (const socket of this.sockets) socket.destroy();
  }

  hangAll() {
    for (const socket of this.sockets) this.hung.add(socket);
  }

  private serve(client: net.Socket) {
    if (this.isDown) return void client.destroy();
    const [host, port] = requireServer('kafka').brokers[0].split(':');
    const broker = net.connect({ host, port: Number(port), noDelay: true });
    const connection = this.connections++;
    const waiting: ((frame: Buffer) => void)[] = [];
    let turn = Promise.resolve();
    this.sockets.add(client);
    for (const socket of [client, broker]) {
      socket.on('error', () => undefined);
      socket.on('close', () => {
        this.sockets.delete(client);
        client.destroy();
        broker.destroy();
      });
    }
    eachFrame(broker, (frame) => waiting.shift()?.(frame));
    eachFrame(client, (frame) => {
      if (this.hung.has(client)) return;
      const api = APIS.get(frame.readInt16BE(0)) as AnyApi;
      const version = frame.readInt16BE(2);
      const dialect = { version, flexible: version >= (api.flexibleSince ?? Infinity) };
      const open = (bytes: Buffer) => {
        const reader = new WireReader(bytes, dialect);
        reader.skipTaggedFields();
        return reader;
      };
      const request = api.request.read(open(frame.subarray(10 + frame.readInt16BE(8))));
      this.seen.push({ name: api.name, version, request, at: performance.now(), connection });
      let answer = Promise.resolve(this.refusals.get(api)?.(request as never));
      const ask = () => {
        broker.write(framed(frame));
        return new Promise<Buffer>((resolve) => waiting.push(resolve)).then((reply) =>
          api.reply.read(open(reply.subarray(4))),
        );
      };
      answer = answer.then((reply) => reply ?? ask());
      turn = turn.then(async () => {
        const reply = await answer;
        const delayMs = this.delays.get(api)?.(request as never);
        if (delayMs) await sleep(delayMs);
        this.pointHere(api, reply);
        const fate = this.edits.get(api)?.(reply as never, request as never);
        const bytes = framed(encodeReply(api, version, frame.readInt32BE(4), reply));
        if (fate === 'hang') this.hung.add(client);
        if (fate === 'cut') client.end(bytes.subarray(0, bytes.length >> 1));
        else if (!this.hung.has(client) && client.writable) client.write(bytes);
      });
    });
  }

  private pointHere(api: AnyApi, reply: unknown) {
    const nodes =
      api === apis.Metadata
        ? (reply as { brokers: object[] }).brokers
        : api === apis.FindCoordinator
          ? [reply]
          : [];
    for (const node of nodes) Object.assign(node as object, { host: '127.0.0.1', port: this.port });
  }
}
